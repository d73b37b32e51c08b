package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The versions of {@code resource.k8s.io} that are read. Prints as {@code apiVersion}. */
public enum DraVersion {
  V1("resource.k8s.io/v1"),
  V1BETA2("resource.k8s.io/v1beta2"),
  /** Nests a device's fields under {@code basic}, and has no {@code exactly} in a request. */
  V1BETA1("resource.k8s.io/v1beta1");

  public static final String GROUP = "resource.k8s.io/";

  /** Of the kinds that are read, only DeviceTaintRule still has this version. */
  public static final String V1ALPHA3 = GROUP + "v1alpha3";

  private static final List<DraVersion> ALL = List.of(values());
  private static final Set<String> REMOVED =
      Set.of(GROUP + "v1alpha1", GROUP + "v1alpha2", V1ALPHA3);

  private final String apiVersion;

  DraVersion(String apiVersion) {
    this.apiVersion = apiVersion;
  }

  /** The version of an object, or null with a fault recorded. */
  public static @Nullable DraVersion of(Field root, String apiVersion) {
    for (DraVersion version : ALL) {
      if (version.apiVersion.equals(apiVersion)) {
        return version;
      }
    }
    String fault =
        REMOVED.contains(apiVersion) ? "was removed from Kubernetes" : "is not supported";
    root.get("apiVersion")
        .reject(
            Excerpt.quoted(apiVersion)
                + " "
                + fault
                + "; use resource.k8s.io/v1, v1beta2 or v1beta1");
    return null;
  }

  @Override
  public String toString() {
    return apiVersion;
  }
}
