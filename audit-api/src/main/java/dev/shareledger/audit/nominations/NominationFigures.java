package dev.shareledger.audit.nominations;

import dev.shareledger.domain.event.NominationFact;
import dev.shareledger.domain.pod.Nomination;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JsonGenerator;

/** How the nominations of one priority and algorithm have fared. */
final class NominationFigures {
  private record Times(long count, BigDecimal p50, BigDecimal p99, BigDecimal max) {
    /** In seconds. */
    static Times of(long count, Array micros) throws SQLException {
      Long[] values = (Long[]) micros.getArray();
      return new Times(
          count,
          BigDecimal.valueOf(values[0], 6),
          BigDecimal.valueOf(values[1], 6),
          BigDecimal.valueOf(values[2], 6));
    }
  }

  private final int priority;
  private final String algorithm;
  private final Map<String, Long> ended = new TreeMap<>();
  private final Map<String, Long> obstacles = new TreeMap<>();
  private final Map<String, Long> refused = new TreeMap<>();
  private final Map<String, Times> times = new TreeMap<>();
  private long nominations;
  private long conflicts;

  NominationFigures(int priority, String algorithm) {
    this.priority = priority;
    this.algorithm = algorithm;
  }

  void add(ResultSet row) throws SQLException {
    long count = row.getLong(6);
    String obstacle = row.getString(5);
    conflicts += row.getLong(7);
    switch (NominationFact.Kind.valueOf(row.getString(3))) {
      case NOMINATED -> nominations += count;
      case REFUSED -> refused.merge(obstacle, count, Long::sum);
      case ENDED -> {
        ended.merge(row.getString(4), count, Long::sum);
        if (obstacle != null) {
          obstacles.merge(obstacle, count, Long::sum);
        }
      }
      case BOUND -> {
        times.put("secondsToBind", Times.of(count, row.getArray(8)));
        times.put("secondsToFilter", Times.of(count, row.getArray(9)));
      }
      case VICTIM_EXITED -> times.put("secondsForVictimsToExit", Times.of(count, row.getArray(8)));
    }
  }

  void write(JsonGenerator out) {
    out.writeStartObject();
    out.writeNumberProperty("priority", priority);
    out.writeStringProperty("algorithm", algorithm);
    out.writeNumberProperty("nominations", nominations);
    writeRate(out, "hitRate", Nomination.Cause.BOUND_THERE);
    writeRate(out, "fallbackRate", Nomination.Cause.BOUND_ELSEWHERE);
    out.writeNumberProperty("conflicts", conflicts);
    out.writePOJOProperty("ended", ended);
    out.writePOJOProperty("obstacles", obstacles);
    out.writePOJOProperty("refused", refused);
    times.forEach(out::writePOJOProperty);
    out.writeEndObject();
  }

  /** Of those that have ended. */
  private void writeRate(JsonGenerator out, String name, Nomination.Cause cause) {
    long all = ended.values().stream().mapToLong(Long::longValue).sum();
    if (all > 0) {
      out.writeNumberProperty(
          name,
          BigDecimal.valueOf(ended.getOrDefault(cause.toString(), 0L))
              .divide(BigDecimal.valueOf(all), 4, RoundingMode.HALF_EVEN));
    }
  }
}
