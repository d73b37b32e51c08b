-- `migrate` runs a migration that names the schema "views" again if that schema has been dropped.
-- So whatever such a migration does elsewhere must be harmless the second time.

-- Replays of the log. They are not among the views, so that they outlive them.
create table if not exists ledger.jobs (
  id             uuid primary key default gen_random_uuid(),
  number         bigint generated always as identity,
  cluster_id     integer not null,
  kind           text not null,
  state          text not null default 'Running',
  done           bigint not null default 0,
  total          bigint not null,
  from_position  bigint not null,
  topic          text,
  actor          text not null,
  on_behalf_of   text,
  reason         text,
  reference      text,
  created_at     timestamptz not null default clock_timestamp(),
  finished_at    timestamptz,
  error          text,
  error_position bigint,
  comparison     json,
  owner          text,
  owner_token    uuid, -- each step commits only while this stands
  lease_until    timestamptz,
  unique (cluster_id, number)
) with (fillfactor = 50);
create index if not exists jobs_running on ledger.jobs (number) where state = 'Running';

create table if not exists ledger.job_keys (
  key_hash     bytea not null, -- of the caller and the key
  cluster_id   integer not null,
  request_hash bytea not null,
  job          uuid not null references ledger.jobs on delete cascade,
  primary key (key_hash, cluster_id)
);
create index if not exists job_keys_job on ledger.job_keys (job);

grant select, insert, update, delete on ledger.jobs to shareledger_projection;
grant select, insert on ledger.job_keys to shareledger_projection;

-- A generation that is neither live nor a job's is waiting to be deleted.
alter table views.projections
  add column job            uuid unique,
  add column format         integer not null default 0, -- LiveView.FORMAT of the code that began it
  add column origin         text,                       -- the cluster's, when it was begun
  add column leaf           bytea,                      -- the hash of the event at its position
  add column error_position bigint;
