package dev.shareledger.store.log;

/** A row of the log is not as the writer left it. */
public final class DamagedLogException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  private final long position;

  /** The fault goes on from "event 7". */
  public DamagedLogException(long position, String fault) {
    super("event " + position + " " + fault);
    this.position = position;
  }

  public long position() {
    return position;
  }
}
