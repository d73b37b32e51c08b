-- One device's holders at a position, without reading the rest of the fleet's. As in V3, rows are
-- grouped by the number of digits in their length, which is 0 while a share is held.
-- No other index has these expressions, so no statistics can make a query take the wrong one.

create index shares_by_uuid on views.shares (
  device_uuid, (view_id + 0), coalesce(length((to_position - from_position)::text), 0), coalesce(to_position, 0)
) where device_uuid is not null;

-- Every node has a gpu-0, so the node and the pool are checked before a row is fetched.
create index shares_by_device on views.shares (
  device, (view_id + 0), coalesce(length((to_position - from_position)::text), 0), coalesce(to_position, 0),
  node, pool
);
