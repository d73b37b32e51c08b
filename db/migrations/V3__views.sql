-- Everything in this schema can be made again from ledger.events.
create schema views;

-- One row for each generation of a cluster's projection. Its id is the view_id of the rows below,
-- so a new generation can be filled beside the live one.
create table views.projections (
  id         integer generated always as identity primary key,
  cluster_id integer not null,
  name       text not null,
  live       boolean not null default true,
  position   bigint not null default -1, -- always the end of a command
  error      text
) with (fillfactor = 25);
create unique index on views.projections (cluster_id, name) where live;

-- Axon's JdbcTokenStore, with its own column names.
create table views.tokens (
  processorname text not null,
  segment       integer not null,
  token         bytea,
  tokentype     text,
  timestamp     text,
  owner         text,
  primary key (processorname, segment)
) with (fillfactor = 25);

-- An inverted index of the log: for a term such as 'tenant:ml', the positions of its events.
-- A row covers one batch, so a busy term costs one index entry for many events.
create table views.postings (
  view_id       integer not null,
  last_position bigint not null,
  term          text collate "C" not null,
  positions     bigint[] not null,
  primary key (term, view_id, last_position)
);
alter table views.postings alter column positions set storage external; -- not worth compressing

-- In the tables below a row holds from from_position up to, but not including, to_position.
-- Rows that have ended are indexed by the number of digits in their length. One of d digits that
-- covers position p ends before p + 10^d, so "as of" reads 18 short ranges however long the log is.
-- The projection finds an open row by "to_time is null", and queries by "to_position is null". A plan
-- made while a table is empty then cannot take the other's index, which it would scan whole.

create table views.shares (
  view_id        integer not null,
  ordinal        integer not null, -- among the shares of its claim
  from_position  bigint not null,
  to_position    bigint,
  from_time      timestamptz not null,
  to_time        timestamptz,
  policy_version bigint not null,
  class_version  bigint not null,
  shared         boolean not null,
  id             text collate "C" not null,
  state          text not null,
  tenant         text collate "C" not null,
  claim          text not null,
  claim_uid      text not null,
  request        text not null,
  device_class   text not null,
  node           text not null,
  driver         text not null,
  pool           text not null,
  device         text not null,
  device_uuid    text,
  requested      json not null,
  granted        json not null,
  actor          text not null,
  on_behalf_of   text,
  reason         text,
  reference      text,
  primary key (view_id, from_position, ordinal)
);
create unique index on views.shares (id, view_id);
create index on views.shares (view_id, from_position, ordinal) where to_position is null;
create index on views.shares (length((to_position - from_position)::text), view_id, to_position)
  where to_position is not null;

create function views.shares_at(of_view integer, at bigint) returns setof views.shares
  language sql stable parallel safe as $$
  select * from views.shares where view_id = of_view and to_position is null and from_position <= at
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.shares
    where length((to_position - from_position)::text) = digits and view_id = of_view
      and to_position > at and to_position < at + (10::numeric ^ digits)::bigint
    offset 0 -- keeps the planner to one range for each length
  ) ended where from_position <= at
$$;

-- A fold of the events' charges, and of nothing else.
create table views.holdings (
  view_id       integer not null,
  from_position bigint not null,
  to_position   bigint,
  from_time     timestamptz not null,
  to_time       timestamptz,
  amount        numeric not null,
  quantity      text not null, -- the same amount, in the notation of its event
  holder        text collate "C" not null,
  resource      text collate "C" not null,
  tenant        text collate "C",
  basis         text not null
);
create index on views.holdings (holder, view_id) where to_time is null;
create index on views.holdings (view_id, resource) where to_position is null;
create index on views.holdings (length((to_position - from_position)::text), view_id, to_position)
  where to_position is not null;

create function views.holdings_at(of_view integer, at bigint) returns setof views.holdings
  language sql stable parallel safe as $$
  select * from views.holdings where view_id = of_view and to_position is null and from_position <= at
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.holdings
    where length((to_position - from_position)::text) = digits and view_id = of_view
      and to_position > at and to_position < at + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= at
$$;

create table views.slices (
  view_id       integer not null,
  from_position bigint not null,
  to_position   bigint,
  from_time     timestamptz not null,
  to_time       timestamptz,
  generation    bigint not null,
  name          text collate "C" not null,
  node          text collate "C" not null,
  driver        text collate "C" not null,
  pool          text collate "C" not null,
  devices       json not null,
  primary key (view_id, from_position)
);
create index on views.slices (name, view_id) where to_time is null;
create index on views.slices (view_id, from_position) where to_position is null;
create index on views.slices (length((to_position - from_position)::text), view_id, to_position)
  where to_position is not null;

create function views.slices_at(of_view integer, at bigint) returns setof views.slices
  language sql stable parallel safe as $$
  select * from views.slices where view_id = of_view and to_position is null and from_position <= at
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.slices
    where length((to_position - from_position)::text) = digits and view_id = of_view
      and to_position > at and to_position < at + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= at
$$;

grant usage on schema views to shareledger_projection, shareledger_audit;
grant select, insert, update, delete on all tables in schema views to shareledger_projection;
grant select on views.projections, views.postings, views.shares, views.holdings, views.slices
  to shareledger_audit;
