package dev.shareledger.domain.device;

/** A device's identity, whichever slice carries it. */
public record DeviceId(String driver, String pool, String device) {
  @Override
  public String toString() {
    return driver + "/" + pool + "/" + device;
  }
}
