-- Which PostgreSQL the log was on when it was last compared with Kafka. A restore or a failover
-- shows as a change.
alter table ledger.clusters add column server text;
grant update (origin, server) on ledger.clusters to shareledger_command;

-- The newest checkpoint of each origin. It is written once Kafka has it and all of its events.
create table ledger.checkpoints (
  origin     text primary key,
  cluster_id integer not null references ledger.clusters,
  size       bigint not null,
  signed_at  timestamptz not null,
  note       text not null
) with (fillfactor = 25);

-- Every key that has signed for a cluster, so that old checkpoints can still be checked.
create table ledger.verifier_keys (
  key        text collate "C" primary key,
  cluster_id integer not null references ledger.clusters,
  first_size bigint not null, -- of the first checkpoint that it is known to have signed
  added_at   timestamptz not null default clock_timestamp()
);
create index on ledger.verifier_keys (cluster_id);

-- What operators have done outside a cluster's writer, until the writer has put it in the log.
create table ledger.actions (
  id           uuid primary key default gen_random_uuid(),
  cluster_id   integer not null,
  acted_at     timestamptz not null default clock_timestamp(),
  service      text not null default current_user,
  action       text not null check (length(action) <= 64),
  details      json not null check (length(details::text) <= 16384),
  actor        text not null check (length(actor) <= 256),
  on_behalf_of text check (length(on_behalf_of) <= 256),
  reason       text check (length(reason) <= 1024),
  reference    text check (length(reference) <= 256)
);

grant select on ledger.checkpoints, ledger.verifier_keys
  to shareledger_command, shareledger_projection, shareledger_audit;
grant insert, update on ledger.checkpoints to shareledger_command;
grant insert on ledger.verifier_keys to shareledger_command;
grant insert (cluster_id, action, details, actor, on_behalf_of, reason, reference) on ledger.actions
  to shareledger_command, shareledger_projection;
grant select, delete on ledger.actions to shareledger_command;
