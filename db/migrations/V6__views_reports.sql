-- What the reports on capacity, usage and findings read. Intervals are kept as in V3.

alter table views.slices
  add slice_count  bigint not null default 1, -- of its pool's generation, when that is complete
  add device_names text not null default '', -- parted by spaces
  add attributes   json not null default '[]'; -- of each device in turn; only selectors need them
-- A third spelling of "open", so that no other lookup can take this index.
create index on views.slices (pool, view_id) where coalesce(to_position, -1) < 0;

-- Each version of each node, device class and namespace.
create table views.objects (
  view_id       integer not null,
  from_position bigint not null,
  to_position   bigint,
  kind          text collate "C" not null,
  name          text collate "C" not null,
  facts         json not null, -- a node's cordon, a class's selectors or a namespace's labels
  primary key (view_id, kind, name, from_position)
);
create index on views.objects (view_id, kind) where to_position is null;
create index on views.objects (length((to_position - from_position)::text), view_id, kind, to_position)
  where to_position is not null;

create function views.objects_at(of_view integer, of_kind text, at bigint) returns setof views.objects
  language sql stable parallel safe as $$
  select * from views.objects
  where view_id = of_view and kind = of_kind and to_position is null and from_position <= at
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.objects
    where length((to_position - from_position)::text) = digits and view_id = of_view and kind = of_kind
      and to_position > at and to_position < at + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= at
$$;

-- The labels of each claim that has some, under the position of its grant.
create table views.labels (
  view_id  integer not null,
  position bigint not null,
  labels   json not null,
  primary key (view_id, position)
);

-- Each version of each finding. Its figures change from one to the next; its cause does not.
create table views.findings (
  view_id        integer not null,
  from_position  bigint not null,
  to_position    bigint,
  since_position bigint not null,
  kind           text collate "C" not null,
  subject        text collate "C" not null, -- tells it from the others of its kind
  place          text collate "C" not null, -- what must change for it to change, such as a device
  tenant         text collate "C",
  finding        json not null,
  cause          json not null,
  primary key (from_position, view_id, kind, subject)
);
create index on views.findings (place, view_id) where coalesce(to_position, -1) < 0;
create index on views.findings (view_id, since_position) where to_position is null;
create index on views.findings (length((to_position - from_position)::text), view_id, to_position)
  where to_position is not null;

create function views.findings_at(of_view integer, at bigint) returns setof views.findings
  language sql stable parallel safe as $$
  select * from views.findings where view_id = of_view and to_position is null and from_position <= at
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.findings
    where length((to_position - from_position)::text) = digits and view_id = of_view
      and to_position > at and to_position < at + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= at
$$;

-- The rows that hold at any position from low to high.
create function views.holdings_during(of_view integer, low bigint, high bigint) returns setof views.holdings
  language sql stable parallel safe as $$
  select * from views.holdings where view_id = of_view and to_position is null and from_position <= high
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.holdings
    where length((to_position - from_position)::text) = digits and view_id = of_view
      and to_position > low and to_position < high + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= high
$$;

create function views.slices_during(of_view integer, low bigint, high bigint) returns setof views.slices
  language sql stable parallel safe as $$
  select * from views.slices where view_id = of_view and to_position is null and from_position <= high
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.slices
    where length((to_position - from_position)::text) = digits and view_id = of_view
      and to_position > low and to_position < high + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= high
$$;

grant select, insert, update, delete on views.objects, views.labels, views.findings to shareledger_projection;
grant select on views.objects, views.labels, views.findings to shareledger_audit;
