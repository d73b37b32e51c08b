-- What the audit of a mirrored cluster reads.

alter table views.shares add kubernetes json; -- its own times for the claim and the grant

-- The gaps that have closed. One that is open is part of the feed, in views.objects.
create table views.gaps (
  view_id integer not null,
  position bigint not null, -- of the event that closed it
  from_time timestamptz not null,
  to_time timestamptz not null,
  cause text not null,
  detail text,
  primary key (view_id, position)
);
create index on views.gaps (view_id, to_time);

-- What device plugins have handed out is a small part of what pods hold.
create index holdings_of_plugins on views.holdings (view_id, resource, holder)
  where to_position is null and resource like 'node:%/%';

grant select, insert, update, delete on views.gaps to shareledger_projection;
grant select on views.gaps to shareledger_audit;
