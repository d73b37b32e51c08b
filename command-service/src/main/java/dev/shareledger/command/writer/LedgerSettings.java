package dev.shareledger.command.writer;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How logs are kept.
 *
 * @param key authenticates head rows and snapshots
 * @param signingKey signs checkpoints; empty to use the ledger key
 * @param previousSigningKeys sign them too, so that auditors have time to learn the new key
 * @param origin the start of each new cluster's origin
 * @param snapshotEvents the fewest events between two snapshots
 */
public record LedgerSettings(
    @DefaultValue("") String key,
    @DefaultValue List<String> previousKeys,
    @DefaultValue("") String signingKey,
    @DefaultValue List<String> previousSigningKeys,
    @DefaultValue("shareledger.local") String origin,
    @DefaultValue("10s") Duration lease,
    @DefaultValue("24h") Duration idempotencyRetention,
    @DefaultValue("10000") long snapshotEvents) {

  private static final int MAX_COSIGNERS = 4;

  public LedgerSettings {
    if (key.length() < LedgerKeys.MIN_LENGTH
        || previousKeys.stream().anyMatch(old -> old.length() < LedgerKeys.MIN_LENGTH)) {
      throw new SetupException(
          "Set SHARELEDGER_LEDGER_KEY, and each of any SHARELEDGER_LEDGER_PREVIOUS_KEYS, to a secret of at least "
              + LedgerKeys.MIN_LENGTH
              + " characters.");
    }
    if ((!signingKey.isEmpty() && signingKey.length() < LedgerKeys.MIN_LENGTH)
        || previousSigningKeys.stream().anyMatch(old -> old.length() < LedgerKeys.MIN_LENGTH)
        || previousSigningKeys.size() > MAX_COSIGNERS) {
      throw new SetupException(
          "SHARELEDGER_LEDGER_SIGNING_KEY, and each of at most "
              + MAX_COSIGNERS
              + " SHARELEDGER_LEDGER_PREVIOUS_SIGNING_KEYS, must be a secret of at least "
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

  /** The secrets that sign checkpoints, the current one first. */
  public List<String> signingSecrets() {
    Stream<String> own =
        signingKey.isEmpty()
            ? Stream.concat(Stream.of(key), previousKeys.stream().limit(1))
            : Stream.of(signingKey);
    return Stream.concat(own, previousSigningKeys.stream()).distinct().toList();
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
