package dev.shareledger.domain.mirror;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One object of a Kubernetes cluster.
 *
 * @param key its name, or {@code <namespace>/<name>}
 */
public record ObjectRef(String kind, String key) implements Comparable<ObjectRef> {
  public static final String POD = "Pod";
  public static final String CLAIM = "ResourceClaim";

  private static final Comparator<ObjectRef> ORDER =
      Comparator.comparing(ObjectRef::kind).thenComparing(ObjectRef::key);

  public static ObjectRef ofPod(String namespace, String name) {
    return new ObjectRef(POD, namespace + "/" + name);
  }

  public static ObjectRef ofClaim(String namespace, String name) {
    return new ObjectRef(CLAIM, namespace + "/" + name);
  }

  public @Nullable String namespace() {
    int slash = key.indexOf('/');
    return slash < 0 ? null : key.substring(0, slash);
  }

  public String name() {
    return key.substring(key.indexOf('/') + 1);
  }

  @Override
  public int compareTo(ObjectRef other) {
    return ORDER.compare(this, other);
  }
}
