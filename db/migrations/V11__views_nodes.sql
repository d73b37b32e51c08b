-- Usage needs to know for how long a node offered its CPU and memory.

alter table views.objects
  add from_time timestamptz, -- null only in rows of earlier releases, which may run until they are replaced
  add to_time   timestamptz;

-- The rows of a kind that hold at any position from low to high.
create function views.objects_during(of_view integer, of_kind text, low bigint, high bigint) returns setof views.objects
  language sql stable parallel safe as $$
  select * from views.objects
  where view_id = of_view and kind = of_kind and to_position is null and from_position <= high
  union all
  select ended.* from generate_series(1, 18) digits, lateral (
    select * from views.objects
    where length((to_position - from_position)::text) = digits and view_id = of_view and kind = of_kind
      and to_position > low and to_position < high + (10::numeric ^ digits)::bigint
    offset 0
  ) ended where from_position <= high
$$;
