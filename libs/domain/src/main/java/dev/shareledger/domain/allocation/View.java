package dev.shareledger.domain.allocation;

/** Which usage counts against a device. */
enum View {
  /** All that keeps a new claim off it: shares and earmarks. */
  NOW,
  /** Shares only. */
  HELD,
  /** Earmarks only, as if every holder had left. */
  IDLE
}
