-- Where each replica of command-service can be reached by the others.
create table ledger.replicas (
  name    text primary key,
  address text not null,
  mac     bytea not null, -- callers' tokens are sent there, so the database alone must not decide it
  seen_at timestamptz not null default now()
);

grant select, insert, update, delete on ledger.replicas to shareledger_command;
