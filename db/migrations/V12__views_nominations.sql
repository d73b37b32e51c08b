-- What each event adds to the report on nominations. Rows are only added.

create table views.nominations (
  view_id       integer not null,
  position      bigint not null,
  tenant        text collate "C" not null,
  priority      integer not null,
  algorithm     text collate "C" not null,
  kind          text collate "C" not null, -- NOMINATED, ENDED, REFUSED, BOUND or VICTIM_EXITED
  cause         text,
  obstacle      text,
  conflict      boolean not null,
  micros        bigint, -- that a pod waited, or a victim took to exit
  filter_micros bigint,
  primary key (view_id, position)
);

grant select, insert, update, delete on views.nominations to shareledger_projection;
grant select on views.nominations to shareledger_audit;
