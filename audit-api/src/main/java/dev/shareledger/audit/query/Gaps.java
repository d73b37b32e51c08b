package dev.shareledger.audit.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElseGet;

import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.store.Rows;
import dev.shareledger.web.http.Query;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Finds the times in which a mirror was not kept current, so that a report can say so. */
public final class Gaps {
  /** A report names the newest few. */
  private static final int MAX_IN_REPORT = 100;

  private static final String CLOSED =
      """
      select position, from_time, to_time, cause, detail from views.gaps
      where view_id = ? and to_time > ledger.from_micros(?) and from_time <= ledger.from_micros(?) and position < ?
      order by to_time desc, position desc limit ?
      """;

  /**
   * One gap.
   *
   * @param position of the event that closed it, or the largest number while it is open
   */
  public record Gap(
      long position, Instant from, @Nullable Instant to, String cause, @Nullable String detail) {
    /** The detail is the mirror's word, and may be about any tenant. */
    public void write(JsonGenerator out, boolean detailed) {
      out.writeStartObject();
      out.writeStringProperty("from", from.toString());
      out.writeStringProperty("to", to == null ? null : to.toString());
      out.writeStringProperty("cause", cause);
      LedgerJson.writeOptional(out, "detail", detailed ? detail : null);
      out.writeEndObject();
    }
  }

  /** What a report is about when its query names no time. */
  public enum Extent {
    NOW,
    ALL_TIME
  }

  private Gaps() {}

  /**
   * Those that touch the time that a query names, newest first, and closed before a position unless
   * that is null.
   */
  public static List<Gap> of(
      Reading reading, Query query, Extent usual, @Nullable Long before, int limit) {
    Feeds.Version feed = Feeds.at(reading, reading.view().position()).orElse(null);
    if (feed == null) {
      return List.of();
    }
    Instant at = timeOf(reading, query, "at");
    Instant to =
        requireNonNullElseGet(at != null ? at : timeOf(reading, query, "to"), query.anchor()::now);
    Instant from =
        at != null || usual == Extent.NOW
            ? to
            : requireNonNullElseGet(timeOf(reading, query, "from"), () -> Instant.EPOCH);
    List<Gap> gaps = new ArrayList<>();
    open(feed).filter(gap -> before == null && !gap.from().isAfter(to)).ifPresent(gaps::add);
    gaps.addAll(
        reading
            .sql()
            .sql(CLOSED)
            .params(
                reading.view().id(),
                micros(from),
                micros(to),
                before == null ? Long.MAX_VALUE : before,
                limit - gaps.size())
            .query(
                (row, n) ->
                    new Gap(
                        row.getLong(1),
                        row.getTimestamp(2).toInstant(),
                        row.getTimestamp(3).toInstant(),
                        row.getString(4),
                        row.getString(5)))
            .list());
    return gaps;
  }

  public static List<Gap> ofReport(Reading reading, Query query, Extent usual) {
    return of(reading, query, usual, null, MAX_IN_REPORT);
  }

  private static long micros(Instant time) {
    return Math.max(0, Rows.micros(time));
  }

  /** Until its first list is complete, a mirror knows only a part. */
  public static Optional<Gap> open(Feeds.Version version) {
    Feed feed = version.feed();
    FeedGap gap = feed.gap();
    return gap != null
        ? Optional.of(
            new Gap(Long.MAX_VALUE, gap.from(), null, gap.cause().toString(), gap.detail()))
        : feed.currentSince() == null
            ? Optional.of(new Gap(Long.MAX_VALUE, version.since(), null, "Listing", null))
            : Optional.empty();
  }

  /** The time of a parameter, or of the position that is given in its place. */
  public static @Nullable Instant timeOf(Reading reading, Query query, String name) {
    Long position = query.number(name + "Position", 0, Long.MAX_VALUE);
    return position == null
        ? query.time(name)
        : reading.log().timeOf(reading.view().cluster().id(), position);
  }

  /** Adds the member {@code gaps} to a JSON object that has others, if there are any. */
  public static byte[] into(byte[] object, List<Gap> gaps) {
    if (gaps.isEmpty()) {
      return object;
    }
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    whole.write(object, 0, object.length - 1);
    whole.writeBytes(",\"gaps\":".getBytes(UTF_8));
    whole.writeBytes(
        LedgerJson.write(
            out -> {
              out.writeStartArray();
              gaps.forEach(gap -> gap.write(out, false));
              out.writeEndArray();
            }));
    whole.write('}');
    return whole.toByteArray();
  }
}
