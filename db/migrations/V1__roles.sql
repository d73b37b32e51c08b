-- One role for each service. Roles belong to the whole server, so they may be there already.
-- They cannot sign in until they are given a password.
do $$
declare
  role_name text;
begin
  foreach role_name in array array['shareledger_command', 'shareledger_projection', 'shareledger_audit'] loop
    if not exists (select from pg_roles where rolname = role_name) then
      execute format('create role %I nologin', role_name);
    end if;
  end loop;
end
$$;

grant usage on schema ledger to shareledger_command, shareledger_projection, shareledger_audit;

-- Each service checks the schema's version as it starts.
grant select on ledger.flyway_schema_history
  to shareledger_command, shareledger_projection, shareledger_audit;
