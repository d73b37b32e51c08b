package dev.shareledger.projection.generation;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.projection.feed.LogReader;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.store.view.Term;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Withdraws the generations that cannot be right, so that they are made again from the log. */
public final class Inspector {
  private static final Logger LOG = LoggerFactory.getLogger(Inspector.class);

  // A row that is missing is damage to the log, and no reason to doubt the views.
  private static final String SUSPECTS =
      """
      select * from (
        select p.id, p.cluster_id, p.position, p.leaf, c.name, case
          when p.format <> ? then 'format'
          when p.position >= coalesce(c.size, 0) then 'ahead'
          when p.origin is distinct from c.origin then 'origin'
          when p.leaf <> (select substring(hashes for 32) from ledger.events e
            where e.cluster_id = p.cluster_id and e.position = p.position) then 'diverged'
          when p.leaf is null and p.position >= 0 then 'diverged'
          when p.position >= 0 and not exists (select from views.postings where term = ? and view_id = p.id)
            then 'emptied'
        end as cause
        from views.projections p left join ledger.clusters c on c.id = p.cluster_id
        where p.live or p.job is not null
      ) checked where cause is not null
      """;

  private static final String FIRST_TYPE = "cluster.created";
  private static final String METRIC = "shareledger.projection.withdrawn";
  private static final Map<String, String> CAUSES =
      Map.of(
          "format",
          "they are in the format of another release",
          "ahead",
          "they are past the end of the log",
          "origin",
          "the cluster has a new origin",
          "emptied",
          "their rows have been deleted",
          "diverged",
          "their last event is not the log's");

  private record Suspect(Generation generation, @Nullable String cluster, String cause) {}

  private final JdbcClient sql;
  private final Generations generations;
  private final LogReader log;
  private final MeterRegistry meters;

  public Inspector(DataSource database, MeterRegistry meters) {
    sql = JdbcClient.create(database);
    generations = new Generations(database);
    log = new LogReader(database);
    this.meters = meters;
    CAUSES.keySet().forEach(cause -> meters.counter(METRIC, "cause", cause));
  }

  public void inspect() {
    List<Suspect> suspects =
        sql.sql(SUSPECTS)
            .params(LiveView.FORMAT, Term.TYPE.of(FIRST_TYPE))
            .query(
                (row, n) ->
                    new Suspect(
                        Generation.of(row, n), row.getString("name"), row.getString("cause")))
            .list();
    for (Suspect suspect : suspects) {
      if (isGuilty(suspect) && generations.withdraw(suspect.generation())) {
        meters.counter(METRIC, "cause", suspect.cause()).increment();
        LOG.warn(
            "The views of cluster {} will be made again, because {}",
            suspect.cluster(),
            CAUSES.get(suspect.cause()));
      }
    }
  }

  private boolean isGuilty(Suspect suspect) {
    Generation generation = suspect.generation();
    Hash leaf = generation.leaf();
    return switch (suspect.cause()) {
      // One edited row must not cost the views that still show what it said.
      case "diverged" ->
          leaf == null || !log.goesOnFrom(generation.cluster(), generation.position(), leaf);
      // The views of a log that begins otherwise would be made again for ever.
      case "emptied" -> log.beginsWith(generation.cluster(), FIRST_TYPE);
      default -> true;
    };
  }
}
