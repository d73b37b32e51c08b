package dev.shareledger.cli.objects;

import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kinds of object that verbs can name, with kubectl's spellings. */
enum Kind {
  CLUSTER("cluster", "clusters"),
  NAMESPACE("namespace", "namespaces", "ns"),
  NODE("node", "nodes", "no"),
  DEVICE_CLASS("deviceclass", "deviceclasses", "class", "classes", "dc"),
  RESOURCE_SLICE("resourceslice", "resourceslices", "slice", "slices"),
  TAINT_RULE("devicetaintrule", "devicetaintrules", "taintrule", "taintrules"),
  TEMPLATE("resourceclaimtemplate", "resourceclaimtemplates", "template", "templates"),
  QUOTA("resourcequota", "resourcequotas", "quota", "quotas"),
  CLAIM("resourceclaim", "claims", "claim", "resourceclaims"),
  RUNTIME_CLASS("runtimeclass", "runtimeclasses"),
  PRIORITY_CLASS("priorityclass", "priorityclasses", "pc"),
  LIMIT_RANGE("limitrange", "limitranges", "limits"),
  POD_GROUP("podgroup", "podgroups"),
  BUDGET("poddisruptionbudget", "poddisruptionbudgets", "pdb"),
  CSI_NODE("csinode", "csinodes"),
  CSI_DRIVER("csidriver", "csidrivers"),
  STORAGE_CLASS("storageclass", "storageclasses", "sc"),
  VOLUME("persistentvolume", "persistentvolumes", "pv"),
  VOLUME_CLAIM("persistentvolumeclaim", "persistentvolumeclaims", "pvc"),
  POD("pod", "pods", "po"),
  ROLLOUT("rollout", "rollouts"),
  SHARE("share", "shares"),
  POOL("pool", "pools"),
  EVICTION("eviction", "evictions"),
  ASSIGNMENT("assignment", "assignments");

  final String singular;

  /** As the server's routes spell it. */
  final String plural;

  private final String aliases;

  Kind(String singular, String plural, String... aliases) {
    this.singular = singular;
    this.plural = plural;
    this.aliases = String.join(" ", aliases);
  }

  static Optional<Kind> find(String word) {
    String name =
        word.toLowerCase(Locale.ROOT)
            .replaceFirst("\\.((resource|node|scheduling|storage)\\.k8s\\.io|policy)$", "");
    return Arrays.stream(values())
        .filter(kind -> !name.isEmpty() && kind.isCalled(name))
        .findFirst();
  }

  static Kind named(String word) {
    return find(word)
        .orElseThrow(
            () ->
                Failure.usage(
                    "there is no kind \"" + word + "\"",
                    "Kinds: " + String.join(", ", new Plurals())));
  }

  private boolean isCalled(String name) {
    return singular.equals(name)
        || plural.equals(name)
        || List.of(aliases.split(" ")).contains(name);
  }

  boolean isNamespaced() {
    return EnumSet.of(
            CLAIM, TEMPLATE, QUOTA, LIMIT_RANGE, POD_GROUP, BUDGET, VOLUME_CLAIM, POD, ROLLOUT)
        .contains(this);
  }

  /** Whether the ledger works it out from other objects, so that it can only be listed. */
  boolean isDerived() {
    return this == POOL || this == EVICTION || this == ASSIGNMENT;
  }

  /** Whether it is a Kubernetes object, which is applied and deleted. */
  boolean isManifest() {
    return this != CLUSTER && this != SHARE && this != ROLLOUT && !isDerived();
  }

  /** Where command-service lists it: in one namespace or, for null, in the whole cluster. */
  Route list(String cluster, @Nullable String namespace) {
    Route all = Route.commands(cluster);
    return (isNamespaced() && namespace != null ? all.then("namespaces", namespace) : all)
        .then(plural);
  }

  String nameOf(Json object) {
    return switch (this) {
      case CLUSTER, ROLLOUT -> object.text("name");
      case SHARE, ASSIGNMENT -> object.text("id");
      case POOL -> object.text("poolName");
      case EVICTION -> object.text("claim");
      default -> object.text("metadata", "name");
    };
  }

  /** The words that help and completion offer. */
  static final class Plurals implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(values()).map(kind -> kind.plural).iterator();
    }
  }
}
