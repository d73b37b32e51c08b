package dev.shareledger.ledger.verify;

/**
 * Something that is wrong with a log.
 *
 * @param position the first event that it concerns
 * @param lastPosition the last; the same if there is only one
 * @param exact false if all that is known is that it lies somewhere between the two
 * @param detail whole sentences, which do not repeat the position
 */
public record Fault(Kind kind, long position, long lastPosition, boolean exact, String detail) {
  /** Programs rely on these names. */
  public enum Kind {
    ALTERED("Altered"),
    DROPPED("Dropped"),
    ADDED("Added"),
    REORDERED("Reordered"),
    REWRITTEN("Rewritten"),
    NOT_COVERED("NotCovered"),
    STORED_HASH("StoredHash"),
    STORED_COLUMN("StoredColumn"),
    FORKED("Forked"),
    SHRUNK("Shrunk"),
    WRONG_ORIGIN("WrongOrigin"),
    OTHER_LOG("OtherLog"),
    NEW_ORIGIN("NewOrigin"),
    UNKNOWN_KEY("UnknownKey"),
    UNREADABLE("Unreadable"),
    WILL_NOT_REPLAY("WillNotReplay"),
    OVERGRANTED("Overgranted");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  public static Fault at(Kind kind, long position, String detail) {
    return new Fault(kind, position, position, true, detail);
  }

  /** It concerns a checkpoint or the whole log, and no event in particular. */
  public static Fault of(Kind kind, String detail) {
    return at(kind, -1, detail);
  }

  public boolean hasPosition() {
    return position >= 0;
  }

  /** It concerns each of these events. */
  public static Fault across(Kind kind, long first, long last, String detail) {
    return new Fault(kind, first, last, true, detail);
  }

  /** It concerns at least one of these events. */
  public static Fault within(Kind kind, long first, long last, String detail) {
    return new Fault(kind, first, last, first == last, detail);
  }

  @Override
  public String toString() {
    String where =
        position == lastPosition
            ? "position " + position
            : exact
                ? "positions " + position + " to " + lastPosition
                : "between position " + position + " and position " + lastPosition;
    return (hasPosition() ? where + ": " : "") + kind + ". " + detail;
  }
}
