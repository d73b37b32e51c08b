package dev.shareledger.domain.quota;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What one key of a ResourceQuota counts.
 *
 * @param name of a class, or for {@code EXTENDED} of the resource that classes stand for, or for
 *     {@code POD} of what is counted
 */
public record QuotaKey(Type type, String name, String capacity) {
  public static final String CLAIMS = "count/resourceclaims.resource.k8s.io";

  private static final String DEVICES = ".deviceclass.resource.k8s.io/devices";
  private static final String CAPACITY = ".deviceclass.shareledger.dev/";
  private static final String REQUESTS = "requests.";
  private static final String IMPLICIT = REQUESTS + "deviceclass.resource.kubernetes.io/";

  private static final Pattern NODE_RESOURCE =
      Pattern.compile("(requests\\.|limits\\.)?(?:cpu|memory|ephemeral-storage|hugepages-[^/]+)");

  /**
   * Only {@code CAPACITY} is charged at the grant, and the others when a claim or pod is created.
   */
  public enum Type {
    CLAIMS,
    DEVICES,
    EXTENDED,
    CAPACITY,
    POD
  }

  /** Null for a key that counts nothing of a claim's or a pod's. */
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
    if (key.equals("pods") || key.equals("count/pods")) {
      return new QuotaKey(Type.POD, "pods", "");
    }
    Matcher ofNode = NODE_RESOURCE.matcher(key);
    if (ofNode.matches()) {
      return new QuotaKey(Type.POD, ofNode.group(1) == null ? REQUESTS + key : key, "");
    }
    return key.startsWith(REQUESTS) && key.contains("/")
        ? new QuotaKey(Type.EXTENDED, key.substring(REQUESTS.length()), "")
        : null;
  }
}
