package dev.shareledger.audit.query;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.value.Times;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.log.ClusterHead;
import java.time.Instant;
import java.util.Optional;

/** Reads a mirror's feed from the view. */
public final class Feeds {
  private static final String FEED =
      """
      select facts, from_time from views.objects
      where view_id = ? and kind = 'Feed' and name = '' and from_position <= ?
      order by from_position desc limit 1
      """;

  /** A feed, and since when it has stood so. */
  public record Version(Feed feed, Instant since) {}

  private Feeds() {}

  /** Empty for an authority, and before the first feed. */
  public static Optional<Version> at(Reading reading, long position) {
    return reading
        .sql()
        .sql(FEED)
        .params(reading.view().id(), position)
        .query(
            (row, n) ->
                new Version(
                    LedgerJson.MAPPER.readValue(row.getString(1), Feed.class),
                    row.getTimestamp(2).toInstant()))
        .optional();
  }

  /**
   * The given time, or the last before it for which the view can vouch. A gap is opened by the
   * writer, so no time counts in which the writer is overdue, or of which the view has not heard.
   */
  public static Instant vouched(Reading reading, Instant time) {
    ClusterHead cluster = reading.view().cluster();
    Instant limit =
        reading.view().lag() > 0
            ? reading.log().timeOf(cluster.id(), reading.view().position() + 1)
            : reading
                .sql()
                .sql("select due_at from ledger.clusters where id = ? and due_at is not null")
                .param(cluster.id())
                .query((row, n) -> row.getTimestamp(1).toInstant())
                .optional()
                .orElse(null);
    return requireNonNullElse(Times.earlier(time, limit), time);
  }
}
