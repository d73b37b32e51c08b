package dev.shareledger.audit.shares;

import dev.shareledger.store.view.Aspect;

/**
 * The parts of a statement that tell how a row of {@code views.shares} stood at {@code :moment}.
 */
final class ShareSteps {
  private static final String STEP =
      """
      (select %s from views.steps
       where grant_position = shares.from_position and view_id = shares.view_id and id = shares.id
         and aspect = '%s' and position <= %s order by position %s limit 1)
      """;

  static final String STATE =
      "case when to_position <= :moment then coalesce(%s, 'Released') else coalesce(%s, 'Allocated') end"
          .formatted(
              last("freed_state", Aspect.LIFE, ":moment"), last("state", Aspect.LIFE, ":moment"));

  /** What {@link ShareRow} reads besides the table's own columns. */
  static final String COLUMNS =
      String.join(
          ", ",
          "to_position <= :moment as freed",
          last("facts", Aspect.LIFE, ":moment") + " as life",
          last("facts", Aspect.SIZE, ":moment") + " as size",
          last("position", Aspect.SIZE, ":moment") + " as resized_at",
          last("facts", Aspect.HEALTH, ":moment") + " as health",
          STEP.formatted("facts", Aspect.ENDING, ":moment", "asc") + " as ending");

  private ShareSteps() {}

  /** What a share was granted at a position, as a value that can be compared. */
  static String grantedAt(String position) {
    return "coalesce(" + last("facts -> 'granted'", Aspect.SIZE, position) + ", granted)::jsonb";
  }

  private static String last(String column, Aspect aspect, String position) {
    return STEP.formatted(column, aspect, position, "desc");
  }
}
