-- The head of each cluster's log, and the lease on it. A cluster of size 0 does not exist yet.
create table ledger.clusters (
  id          integer generated always as identity primary key,
  name        text collate "C" not null unique,
  origin      text not null unique,
  size        bigint not null default 0,
  tree        bytea not null, -- the Merkle tree's peaks, then its last leaf
  mac         bytea not null, -- over name, origin, size and tree
  owner       text,
  owner_token uuid,
  lease_until timestamptz
) with (fillfactor = 25); -- every commit rewrites a row, which should stay on its page

-- No foreign key: it would lock the head row again for each event of a batch.
create table ledger.events (
  cluster_id   integer not null,
  position     bigint not null,
  recorded_at  timestamptz not null,
  ends_command boolean not null,
  hashes       bytea not null, -- the leaf's hash, then each subtree that this leaf completes
  body         bytea not null, -- not jsonb, which would rewrite the bytes that were hashed
  primary key (cluster_id, position)
);

create table ledger.idempotency_keys (
  key_hash     bytea not null, -- of the caller and the key
  cluster_id   integer not null,
  created_at   timestamptz not null default now(),
  position     bigint not null,
  version      bigint,
  status       integer not null,
  request_hash bytea not null,
  answer       bytea not null,
  primary key (key_hash, cluster_id)
);
create index on ledger.idempotency_keys (created_at);

create table ledger.snapshots (
  cluster_id integer primary key references ledger.clusters,
  size       bigint not null,
  mac        bytea not null,
  body       bytea not null
);
alter table ledger.snapshots alter column body set storage external; -- already compressed

create table ledger.relay (
  cluster_id integer primary key references ledger.clusters,
  published  bigint not null -- how many events Kafka has acknowledged
);

-- No service may update or delete an event.
grant select on ledger.clusters, ledger.events
  to shareledger_command, shareledger_projection, shareledger_audit;
grant insert on ledger.clusters, ledger.events to shareledger_command;
grant update (size, tree, mac, owner, owner_token, lease_until) on ledger.clusters to shareledger_command;
grant select, insert, delete on ledger.idempotency_keys to shareledger_command;
grant select, insert, update on ledger.snapshots, ledger.relay to shareledger_command;

-- Batches send times as whole microseconds, which need no parsing.
create function ledger.from_micros(micros bigint) returns timestamptz
  language sql stable parallel safe
  return timestamptz 'epoch' + micros * interval '1 microsecond';
