package dev.shareledger.ledger.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Authenticates head rows, snapshots and Kafka records with a secret that is in neither store, so
 * that a log edited there is never extended.
 */
public final class LedgerKeys {
  public static final int MIN_LENGTH = 32;
  private static final String ALGORITHM = "HmacSHA256";

  /** What a MAC is for. One made for a head is no good for a snapshot. */
  public enum Purpose {
    HEAD,
    SNAPSHOT,
    EVENT,
    CHECKPOINT,
    ADDRESS
  }

  private final List<SecretKeySpec> currentFirst = new ArrayList<>();

  /** Signs with the current secret, and still accepts the previous ones. */
  public LedgerKeys(String current, List<String> previous) {
    for (String secret : Stream.concat(Stream.of(current), previous.stream()).toList()) {
      if (secret.length() < MIN_LENGTH) {
        throw new IllegalArgumentException(
            "a ledger key needs at least " + MIN_LENGTH + " characters, not " + secret.length());
      }
      currentFirst.add(new SecretKeySpec(secret.getBytes(UTF_8), ALGORITHM));
    }
  }

  public byte[] sign(Purpose purpose, String cluster, String origin, long size, byte[] content) {
    return mac(currentFirst.get(0), prefix(purpose, cluster, origin, size), content);
  }

  public boolean accepts(
      byte[] mac, Purpose purpose, String cluster, String origin, long size, byte[] content) {
    byte[] prefix = prefix(purpose, cluster, origin, size);
    return currentFirst.stream()
        .anyMatch(key -> MessageDigest.isEqual(mac, mac(key, prefix, content)));
  }

  private static byte[] prefix(Purpose purpose, String cluster, String origin, long size) {
    return (purpose + "\n" + cluster + "\n" + origin + "\n" + size + "\n").getBytes(UTF_8);
  }

  private static byte[] mac(SecretKeySpec key, byte[] prefix, byte[] content) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      mac.update(prefix);
      return mac.doFinal(content);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every JDK has " + ALGORITHM, e);
    }
  }
}
