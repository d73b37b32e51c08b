package dev.shareledger.projection.generation;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.store.view.LiveView;
import java.util.Optional;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The rows of {@code views.projections}, and the processors' tokens that go with them. */
public final class Generations {
  /** A processor is named this, and its generation's id. */
  public static final String PROCESSOR = LiveView.PROJECTION + "-";

  private static final String SELECT =
      "select " + Generation.COLUMNS + " from views.projections where ";
  private static final String LIVE = SELECT + "cluster_id = ? and live";

  // Ids start again in a new schema, where a processor of the old one may have left a token.
  private static final String BEGIN =
      """
      with begun as (
        insert into views.projections (cluster_id, name, live, job, format, origin)
        select id, :name, :job::uuid is null, :job::uuid, :format, origin from ledger.clusters where id = :cluster
        on conflict do nothing returning id
      )
      delete from views.tokens where processorname in (select :processor || id from begun)
      """;

  private final JdbcTemplate template;
  private final JdbcClient sql;

  public Generations(DataSource database) {
    template = new JdbcTemplate(database);
    sql = JdbcClient.create(database);
  }

  public Optional<Generation> live(int cluster) {
    return sql.sql(LIVE).param(cluster).query(Generation::of).optional();
  }

  /** The same, and it stands still until the transaction ends. */
  public Optional<Generation> lockLive(int cluster) {
    return sql.sql(LIVE + " for update").param(cluster).query(Generation::of).optional();
  }

  /** Begins an empty live generation, unless there is one. */
  public void beginLive(int cluster) {
    begin(cluster, null);
  }

  /** The generation that a job fills, begun now if it has none. */
  public Generation ofJob(int cluster, String job) {
    begin(cluster, job);
    return sql.sql(SELECT + "job = ?::uuid").param(job).query(Generation::of).single();
  }

  private void begin(int cluster, @Nullable String job) {
    sql.sql(BEGIN)
        .param("name", LiveView.PROJECTION)
        .param("job", job)
        .param("format", LiveView.FORMAT)
        .param("cluster", cluster)
        .param("processor", PROCESSOR)
        .update();
  }

  /**
   * Writes a fold, inside the caller's transaction.
   *
   * @throws Generation.MovedException unless the generation ends with the very event that the fold
   *     follows, so that no event is taken twice and none from another history
   */
  public Generation advance(int id, int cluster, Fold fold) {
    Leaf first = fold.leaves().get(0);
    Hash previous = first.previous();
    int found =
        sql.sql(
                """
                update views.projections set leaf = ?, error_position = null
                where id = ? and cluster_id = ? and (live or job is not null) and format = ?
                  and position = ? and leaf is not distinct from ?::bytea
                """)
            .params(
                fold.last().hash().toBytes(), id, cluster, LiveView.FORMAT, first.position() - 1)
            .param(previous == null ? null : previous.toBytes())
            .update();
    if (found != 1) {
      throw new Generation.MovedException(
          new Generation(id, cluster, first.position() - 1, previous));
    }
    fold.batch().write(template, id);
    return new Generation(id, cluster, fold.last().position(), fold.last().hash());
  }

  /** Makes a job's generation the live one, inside the transaction that has locked the old one. */
  public void promote(Generation next) {
    sql.sql("update views.projections set live = false where cluster_id = ? and live")
        .param(next.cluster())
        .update();
    int found =
        sql.sql(
                "update views.projections set live = true, job = null where id = ? and job is not null and position = ?")
            .params(next.id(), next.position())
            .update();
    if (found != 1) {
      throw new Generation.MovedException(next);
    }
  }

  /** Leaves a generation to be deleted, if it still stands where it did. */
  public boolean withdraw(Generation generation) {
    return sql.sql(
                "update views.projections set live = false, job = null where id = ? and position = ? and (live or job is not null)")
            .params(generation.id(), generation.position())
            .update()
        > 0;
  }

  /** Records why the live generation cannot go on, and returns whether that is news. */
  public boolean stop(Generation generation, RuntimeException failure) {
    return sql.sql(
                """
                update views.projections p set error = :error, error_position = :at::bigint
                where id = :id and live and error is distinct from :error
                  and position < coalesce(:at::bigint, (select size - 1 from ledger.clusters where id = p.cluster_id))
                """)
            .param("error", Faults.describe(failure))
            .param("at", Faults.position(failure))
            .param("id", generation.id())
            .update()
        > 0;
  }

  /** The event that has stopped a generation, if it was an event. */
  public Optional<Long> stuckAt(int id) {
    return sql.sql(
            "select error_position from views.projections where id = ? and error_position is not null")
        .param(id)
        .query(Long.class)
        .optional();
  }

  public boolean hasToken(int id) {
    return sql.sql("select exists (select from views.tokens where processorname = ?)")
        .param(PROCESSOR + id)
        .query(Boolean.class)
        .single();
  }

  /**
   * The next processor then starts from the generation's own position. Another replica's claim is
   * let be.
   */
  public void forgetToken(int id) {
    sql.sql(
            "delete from views.tokens where processorname = ? and owner is null and exists (select from views.projections where id = ?)")
        .params(PROCESSOR + id, id)
        .update();
  }
}
