package dev.shareledger.cli.shell;

/** Exit codes. Scripts rely on them, so they never change meaning. */
public final class Exit {
  public static final int OK = 0;
  public static final int ERROR = 1;
  public static final int USAGE = 2;
  public static final int REFUSED = 3;
  public static final int UNAVAILABLE = 4;

  private Exit() {}

  /** The code for a verb that did several things: a refusal never hides an error. */
  public static int worst(int first, int second) {
    boolean errorAndRefusal =
        Math.min(first, second) == ERROR && Math.max(first, second) == REFUSED;
    return errorAndRefusal ? ERROR : Math.max(first, second);
  }
}
