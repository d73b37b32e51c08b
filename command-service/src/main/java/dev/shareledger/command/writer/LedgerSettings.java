package dev.shareledger.command.writer;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.SetupException;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How logs are kept.
 *
 * @param key authenticates head rows and snapshots
 * @param origin the start of each new cluster's origin
 * @param snapshotEvents the fewest events between two snapshots
 */
public record LedgerSettings(
    @DefaultValue("") String key,
    @DefaultValue List<String> previousKeys,
    @DefaultValue("shareledger.local") String origin,
    @DefaultValue("10s") Duration lease,
    @DefaultValue("24h") Duration idempotencyRetention,
    @DefaultValue("10000") long snapshotEvents) {

  public LedgerSettings {
    if (key.length() < LedgerKeys.MIN_LENGTH
        || previousKeys.stream().anyMatch(old -> old.length() < LedgerKeys.MIN_LENGTH)) {
      throw new SetupException(
          "Set SHARELEDGER_LEDGER_KEY, and each of any SHARELEDGER_LEDGER_PREVIOUS_KEYS, to a secret of at least "
              + LedgerKeys.MIN_LENGTH
              + " characters.");
    }
    if (origin.length() > 200 || !origin.matches("[A-Za-z0-9._~-]+(/[A-Za-z0-9._~-]+)*")) {
      throw new SetupException(
          "SHARELEDGER_LEDGER_ORIGIN is \""
              + origin
              + "\"; it must be a URL without scheme or port, such as ledger.example.com/prod.");
    }
    requireSecond("SHARELEDGER_LEDGER_LEASE", lease);
    requireSecond("SHARELEDGER_LEDGER_IDEMPOTENCY_RETENTION", idempotencyRetention);
    if (snapshotEvents < 1) {
      throw new SetupException(
          "SHARELEDGER_LEDGER_SNAPSHOT_EVENTS is " + snapshotEvents + "; it must be at least 1.");
    }
  }

  private static void requireSecond(String variable, Duration value) {
    if (value.toSeconds() < 1) {
      throw new SetupException(
          variable + " is " + value.toMillis() + "ms; it must be at least 1s.");
    }
  }

  @Override
  public String toString() {
    return "LedgerSettings[hidden]";
  }
}
