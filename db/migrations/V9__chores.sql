-- When the cluster's writer next has work of its own, such as a wait that ends. It commits with the
-- events, so that any replica finds that work without loading every cluster. It only wakes a writer,
-- which decides from the log alone.
alter table ledger.clusters add column due_at timestamptz;
create index on ledger.clusters (due_at) where due_at is not null;
grant update (due_at) on ledger.clusters to shareledger_command;
