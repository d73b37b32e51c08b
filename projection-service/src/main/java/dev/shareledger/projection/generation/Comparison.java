package dev.shareledger.projection.generation;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the live views differ from what the log gives.
 *
 * @param position how far both were
 * @param truncated whether there are more differences than those listed
 */
public record Comparison(
    long position, boolean identical, boolean truncated, List<Difference> differences) {
  /**
   * One wrong value, or a row that only one side has.
   *
   * @param kind {@code Changed}, {@code Missing} from the live views, or {@code Extra} in them
   * @param position the event that the row begins at, if its table says
   * @param column null for a whole row, which is then given as JSON
   */
  public record Difference(
      String kind,
      String table,
      Map<String, @Nullable String> key,
      @Nullable Long position,
      @Nullable String column,
      @Nullable String live,
      @Nullable String log) {}
}
