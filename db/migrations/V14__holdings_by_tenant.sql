-- One tenant's page must not read what the others hold. The last condition keeps the planner from
-- scanning this index whole for queries that name no tenant.
create index holdings_of_tenant on views.holdings (tenant) where to_position is null and tenant is not null;
