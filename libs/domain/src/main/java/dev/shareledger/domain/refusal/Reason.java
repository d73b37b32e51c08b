package dev.shareledger.domain.refusal;

/** The stable name of a refusal, which clients may switch on. */
public enum Reason {
  NO_FIT("NoFit"),
  SELECTOR_ERROR("SelectorError"),
  SEARCH_BUDGET_EXCEEDED("SearchBudgetExceeded"),
  DEVICE_CLASS_NOT_FOUND("DeviceClassNotFound"),
  ALREADY_EXISTS("AlreadyExists"),
  LIMIT_EXCEEDED("LimitExceeded"),
  NAMESPACE_IN_USE("NamespaceInUse"),
  FROZEN("Frozen"),
  QUOTA_EXCEEDED("QuotaExceeded"),
  NOT_ALLOWED("NotAllowed"),
  NOT_RESIZABLE("NotResizable"),
  CHANGE_UNDER_WAY("ChangeUnderWay"),
  DEVICE_LOST("DeviceLost"),
  STILL_FENCED("StillFenced"),
  IN_USE("InUse"),
  MISSING("Missing"),
  RESIZE_BLOCKED("ResizeBlocked"),
  WRONG_STATE("WrongState"),
  OWN_REQUEST("OwnRequest"),
  PREEMPTING("Preempting"),
  DAMPED("Damped"),
  OUTDATED("Outdated"),
  VOLUME_LIMIT_REACHED("VolumeLimitReached");

  private final String label;

  Reason(String label) {
    this.label = label;
  }

  @Override
  public String toString() {
    return label;
  }
}
