package dev.shareledger.domain.quota;

import org.jspecify.annotations.Nullable;

/**
 * What one key of a ResourceQuota counts.
 *
 * @param name of a class, or for {@code EXTENDED} of the resource that classes stand for
 */
public record QuotaKey(Type type, String name, String capacity) {
  public static final String CLAIMS = "count/resourceclaims.resource.k8s.io";

  private static final String DEVICES = ".deviceclass.resource.k8s.io/devices";
  private static final String CAPACITY = ".deviceclass.shareledger.dev/";
  private static final String REQUESTS = "requests.";
  private static final String IMPLICIT = REQUESTS + "deviceclass.resource.kubernetes.io/";

  /** Only {@code CAPACITY} is charged at the grant, and the others when a claim is created. */
  public enum Type {
    CLAIMS,
    DEVICES,
    EXTENDED,
    CAPACITY
  }

  /** Null for a key that counts nothing of a claim's. */
  public static @Nullable QuotaKey parse(String key) {
    int at = key.indexOf(CAPACITY);
    if (key.equals(CLAIMS)) {
      return new QuotaKey(Type.CLAIMS, "", "");
    } else if (at >= 0) {
      return new QuotaKey(
          Type.CAPACITY, key.substring(0, at), key.substring(at + CAPACITY.length()));
    } else if (key.endsWith(DEVICES)) {
      return new QuotaKey(Type.DEVICES, key.substring(0, key.length() - DEVICES.length()), "");
    } else if (key.startsWith(IMPLICIT)) {
      return new QuotaKey(Type.DEVICES, key.substring(IMPLICIT.length()), "");
    }
    return key.startsWith(REQUESTS) && key.contains("/")
        ? new QuotaKey(Type.EXTENDED, key.substring(REQUESTS.length()), "")
        : null;
  }
}
