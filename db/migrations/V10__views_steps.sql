-- What becomes of a share between its grant and its release.

alter table views.shares
  alter state drop not null, -- written only by earlier releases, which may run until they are replaced
  add terms   json, -- what its class said of it, if anything
  add release json; -- why it was freed, and by whom

-- Rows are only added, and a share that is just granted and released has none. What stood at a position
-- is the last row of each aspect up to it.
create table views.steps (
  view_id        integer not null,
  grant_position bigint not null, -- the share's from_position
  position       bigint not null,
  id             text collate "C" not null,
  aspect         text collate "C" not null, -- life, size, health or ending
  state          text, -- of a life
  freed_state    text, -- what that becomes if the share is freed next
  facts          json not null,
  primary key (grant_position, view_id, id, aspect, position)
);
-- Neither index has another's columns, so no statistics can make a query take the wrong one.
create index steps_failed on views.steps ((view_id + 0), (grant_position + 0))
  where 'Failed' in (state, freed_state);
create index steps_resized on views.steps ((view_id + 0), (position + 0)) where aspect = 'size';

grant select, insert, update, delete on views.steps to shareledger_projection;
grant select on views.steps to shareledger_audit;
