-- Devices that are not one node's own, shared counters, admin access and adopted shares.

alter table views.slices
  alter node drop not null,
  add reaches      json, -- without a node: one for the slice, or one for each device in turn
  add device_nodes text not null default '', -- each once, parted by spaces; '~' for devices without one
  add counters     json, -- its sets of counters, if it has any
  add has_counters boolean not null default false; -- it has some, or a device draws on some

alter table views.shares
  alter node drop not null, -- an adopted claim may have none
  add admin_access boolean not null default false,
  add basis        text not null default 'decided',
  add counters     json; -- what its device took of the pool's, if anything

-- A ShareID may be adopted again once it has been released.
drop index views.shares_id_view_id_idx;
create index shares_by_id on views.shares (id, view_id);
