package dev.shareledger.command.recovery;

/** Whether a cluster's log is whole, and if not, what is being done about it. */
enum LogState {
  WHOLE("Whole"),
  RECOVERING("Recovering"),
  RESTORING("Restoring"),
  WAITING_FOR_KAFKA("WaitingForKafka"),
  TAIL_LOST("TailLost"),
  FAILED("Failed");

  private final String label;

  LogState(String label) {
    this.label = label;
  }

  @Override
  public String toString() {
    return label;
  }
}
