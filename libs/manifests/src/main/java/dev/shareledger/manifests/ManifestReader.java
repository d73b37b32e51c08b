package dev.shareledger.manifests;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.ClusterSettings;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Documents;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.manifests.pod.PodReader;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.DraVersion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads request bodies, JSON or YAML, into valid domain records. Safe to share between threads.
 *
 * <p>Every method throws {@link ManifestException} with all the faults that it found. A field that
 * would change a decision is either kept or refused, never dropped.
 */
public final class ManifestReader {
  /** The largest body that {@link #readObjects} takes. */
  public static final int MAX_APPLY_BYTES = 32 << 20;

  /** The largest body that the other methods take. */
  public static final int MAX_OBJECT_BYTES = 1 << 20;

  private static final Set<String> CLUSTER_FIELDS = Set.of("mode", "settings");

  private final CelSelectors selectors;

  public ManifestReader(CelSelectors selectors) {
    this.selectors = selectors;
  }

  public List<Entry> readObjects(byte[] body) {
    return readObjects(body, null);
  }

  /**
   * Reads one object, several documents or a list, in the order given.
   *
   * @param namespace for objects that need one and name none; null stands for {@code default}
   */
  public List<Entry> readObjects(byte[] body, @Nullable String namespace) {
    return new EntryReader(selectors, requireNonNullElse(namespace, "default"))
        .read(Documents.parse(body, MAX_APPLY_BYTES));
  }

  /**
   * Reads the claims that are to be allocated. A ResourceClaimTemplate stands for a claim made from
   * it.
   *
   * @param namespace the route's namespace, which the body may repeat but not contradict
   * @param nameSuffix completes {@code metadata.generateName}, or a template's name, with a few
   *     lower-case letters and digits
   */
  public ClaimBody readClaims(byte[] body, String namespace, Supplier<String> nameSuffix) {
    List<ClaimDraft> claims = new ArrayList<>();
    Set<String> names = new HashSet<>();
    ObjectWalk.Visitor reader =
        (root, kind, apiVersion, source) -> {
          boolean template = kind.equals(Kind.CLAIM_TEMPLATE.toString());
          if (!template && !kind.equals(ClaimReader.KIND)) {
            root.get("kind")
                .reject(Excerpt.quoted(kind) + " must be ResourceClaim or " + Kind.CLAIM_TEMPLATE);
            return;
          }
          DraVersion version = DraVersion.of(root, apiVersion);
          if (version != null) {
            ClaimReader object = new ClaimReader(root, version, selectors);
            ClaimDraft claim =
                template
                    ? object.fromTemplate(namespace, nameSuffix)
                    : object.requested(namespace, nameSuffix);
            if (!claim.name().isEmpty() && !names.add(claim.name())) {
              root.get("metadata")
                  .get("name")
                  .reject(Excerpt.quoted(claim.name()) + " is the name of an earlier claim");
            }
            claims.add(claim);
          }
        };
    Documents documents = Documents.parse(body, MAX_OBJECT_BYTES);
    boolean several = ObjectWalk.visit(documents, Command.AllocateClaims.MAX, reader);
    return new ClaimBody(claims, several);
  }

  /** Reads the one pod that is to be placed. The parameters are those of {@link #readClaims}. */
  public PodDraft readPod(byte[] body, String namespace, Supplier<String> nameSuffix) {
    return readPod(body, namespace, nameSuffix, new Faults());
  }

  /** The same, where the faults may be {@linkplain Faults#tolerant tolerant}. */
  public PodDraft readPod(
      byte[] body, String namespace, Supplier<String> nameSuffix, Faults faults) {
    List<PodDraft> pods = new ArrayList<>();
    ObjectWalk.Visitor reader =
        (root, kind, apiVersion, source) -> {
          if (!kind.equals(PodReader.KIND)) {
            root.get("kind")
                .reject(Excerpt.quoted(kind) + " must be Pod; send other kinds to /apply");
          } else if (pods.isEmpty()) {
            pods.add(new PodReader(root, apiVersion).requested(namespace, nameSuffix));
          } else {
            root.reject("must hold one pod only; send several to /apply");
          }
        };
    ObjectWalk.visit(
        Documents.parse(body, MAX_OBJECT_BYTES), Command.AllocateClaims.MAX, faults, reader);
    return pods.get(0);
  }

  /**
   * Reads the body that creates or configures a cluster.
   *
   * @return its settings, or null if it gives none; {@code settings: {}} is an empty map
   */
  public @Nullable Map<String, String> readCluster(byte[] body) {
    return readCluster(body, Precondition.NONE).settings();
  }

  /** The same, with its mode. */
  public Command.CreateCluster readCluster(byte[] body, Precondition precondition) {
    return SmallBody.read(
        body,
        CLUSTER_FIELDS,
        root ->
            new Command.CreateCluster(
                precondition,
                root.get("settings").isPresent() ? settings(root.get("settings")) : null,
                root.get("mode").isPresent()
                    ? Choices.required(
                        root.get("mode"), List.of(ClusterInfo.AUTHORITY, ClusterInfo.MIRROR))
                    : null));
  }

  private static Map<String, String> settings(Field map) {
    Map<String, String> settings = new TreeMap<>();
    for (Field setting : map.members()) {
      String value = setting.isPresent() ? setting.textOrNumber() : "";
      if (value == null) {
        continue;
      }
      String fault = ClusterSettings.faultOf(setting.key(), value);
      if (fault != null) {
        setting.reject(Excerpt.quoted(setting.key() + "=" + value) + " " + fault);
      }
      settings.put(setting.key(), value);
    }
    return settings;
  }
}
