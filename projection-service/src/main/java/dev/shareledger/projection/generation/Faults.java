package dev.shareledger.projection.generation;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.feed.StuckException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.transaction.TransactionException;

/** Tells the failures that are an event's from those that will pass, and puts them in words. */
public final class Faults {
  private static final int MAX_LENGTH = 2_000;

  // Lost connections, idle transactions, deadlocks, exhausted resources, shutdowns, and a schema
  // that has been dropped and not yet made again.
  private static final List<String> PASSING_STATES =
      List.of("08", "25P03", "40", "53", "57", "3F000", "42P01");

  private Faults() {}

  public static boolean willPass(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Generation.MovedException
          || cause instanceof CannotGetJdbcConnectionException
          || cause instanceof TransientDataAccessException
          || cause instanceof TransactionException
          || (cause instanceof SQLException sql
              && sql.getSQLState() != null
              && PASSING_STATES.stream().anyMatch(sql.getSQLState()::startsWith))) {
        return true;
      }
    }
    return false;
  }

  /** One line of bounded length, which PostgreSQL can store. */
  public static String describe(Throwable failure) {
    Throwable cause =
        failure instanceof StuckException
            ? failure
            : NestedExceptionUtils.getMostSpecificCause(failure);
    String text =
        requireNonNullElse(cause.getMessage(), cause.toString())
            .replaceAll("[\\s\\p{Cntrl}]+", " ");
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
  }

  public static @Nullable Long position(Throwable failure) {
    return failure instanceof StuckException stuck ? stuck.position() : null;
  }

  static StuckException stuckAt(Leaf leaf, RuntimeException failure) {
    String type = EventTypes.shortName(EventTypes.of(leaf.event().event()));
    return new StuckException(
        leaf.position(),
        "(" + type + ") cannot be put in the views: " + describe(failure),
        failure);
  }
}
