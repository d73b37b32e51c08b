-- One tenant's page must not read what the others hold.
create index holdings_of_tenant on views.holdings (tenant) where to_position is null;
