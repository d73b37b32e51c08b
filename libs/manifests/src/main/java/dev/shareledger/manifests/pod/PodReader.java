package dev.shareledger.manifests.pod;

import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.ResourceLists;
import dev.shareledger.manifests.schema.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one Pod. A result is meaningful only if no fault was recorded. */
public final class PodReader {
  public static final String KIND = "Pod";

  private static final String STATIC = "a static pod";
  private static final String WINDOWS = "a Windows pod";
  private static final int MAX_CLAIMS = 32;
  private static final int MAX_MAPPINGS = 256;
  private static final long DEFAULT_GRACE_SECONDS = 30;
  private static final Shape POD = Shape.of("apiVersion", "kind", "metadata", "spec", "status");
  private static final Shape SPEC =
      Shape.of("containers", "initContainers", "resources", "overhead", "resourceClaims")
          .with("nodeName", "nodeSelector", "affinity", "tolerations", "schedulingGroup", "os")
          .with("runtimeClassName", "priorityClassName", "priority", "restartPolicy")
          .with("terminationGracePeriodSeconds", "activeDeadlineSeconds")
          .with("topologySpreadConstraints", "schedulingGates", "workloadRef", "volumes")
          .with("hostNetwork", "hostPID", "hostIPC", "hostUsers", "hostAliases", "hostname")
          .with("hostnameOverride", "setHostnameAsFQDN", "subdomain", "dnsPolicy", "dnsConfig")
          .with("serviceAccountName", "serviceAccount", "automountServiceAccountToken")
          .with("securityContext", "shareProcessNamespace", "imagePullSecrets", "readinessGates")
          .with("schedulerName", "preemptionPolicy", "enableServiceLinks", "ephemeralContainers");
  private static final Shape GROUP = Shape.of("podGroupName");
  private static final Shape OS = Shape.of("name");

  private final Field root;
  private final Field metadata;
  private final Field spec;
  private final Field status;

  public PodReader(Field object, String apiVersion) {
    root = object.discreet();
    metadata = root.get("metadata");
    spec = root.get("spec");
    status = root.get("status");
    if (!apiVersion.equals("v1")) {
      root.get("apiVersion").reject(Excerpt.quoted(apiVersion) + " is not supported; use v1");
    }
  }

  /** A pod that is to be placed in the route's namespace. */
  public PodDraft requested(String route, Supplier<String> nameSuffix) {
    Metadata.checkNamespace(metadata, route);
    return draft(route, ClaimReader.nameOrGenerated(metadata, nameSuffix), false);
  }

  /** A pod that is to be queued, or adopted if it has a node. */
  public PodManifest applied(String fallbackNamespace, String source) {
    Field name = metadata.get("name");
    boolean onlyPrefix = !name.isGiven() && metadata.get("generateName").isGiven();
    if (onlyPrefix) {
      name.reject(
          "is required to apply a pod; generateName works only when one is posted to /pods");
    }
    boolean adopted = spec.get("nodeName").isGiven();
    PodDraft pod =
        draft(
            Metadata.namespaceOr(metadata, fallbackNamespace),
            onlyPrefix ? "" : NameForm.DNS_SUBDOMAIN.required(name),
            adopted);
    return adopted ? adoption(pod, source) : PodManifest.of(pod, source);
  }

  /** A pod that a mirror has seen, on a node or not. */
  public PodManifest observed() {
    return adoption(
        draft(
            Metadata.namespaceOr(metadata, "default"),
            NameForm.DNS_SUBDOMAIN.required(metadata.get("name")),
            false),
        "");
  }

  private PodDraft draft(String namespace, String name, boolean adopted) {
    POD.check(root);
    status.anyObject();
    Metadata kept = Metadata.read(metadata);
    SPEC.check(spec);
    String scheduler = spec.get("schedulerName").excerpt();
    if (spec.tolerance().applies()
        && !scheduler.isEmpty()
        && !scheduler.equals("default-scheduler")) {
      spec.get("schedulerName").tolerance().reject("has rules of its own");
    }
    // An adopted pod has met its constraints already.
    if (!adopted) {
      Unmodelled.refuse(spec);
    }
    boolean hostNetwork = spec.get("hostNetwork").isTrue();
    String restartPolicy =
        spec.get("restartPolicy")
            .tolerance()
            .read(policy -> Choices.optional(policy, ContainerReader.RESTART_POLICIES))
            .orElse("Always");
    List<PodClaim> claims = PodClaims.read(spec, MAX_CLAIMS);
    ContainerReader containers =
        new ContainerReader(
            restartPolicy,
            claims,
            container -> {
              if (!adopted) {
                Unmodelled.refuseHostPorts(container, hostNetwork);
              }
            });
    PodSpec read = spec(containers.read(spec), restartPolicy, claims);
    return new PodDraft(
        namespace,
        name,
        kept.uid(),
        kept.labels(),
        read,
        new Sizes(containers.sizes(), Sizings.readOfPod(spec.get("resources"))));
  }

  private PodSpec spec(List<Container> containers, String restartPolicy, List<PodClaim> claims) {
    Long priority = spec.get("priority").integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    Field group = GROUP.check(spec.get("schedulingGroup"));
    return new PodSpec(
        containers,
        ResourceLists.ofContainer(spec.get("overhead")),
        Affinities.read(spec),
        NameForm.DNS_SUBDOMAIN.optional(spec.get("nodeName")),
        NameForm.DNS_SUBDOMAIN.optional(spec.get("runtimeClassName")),
        NameForm.DNS_SUBDOMAIN.optional(spec.get("priorityClassName")),
        priority == null ? null : priority.intValue(),
        restartPolicy,
        spec.get("terminationGracePeriodSeconds")
            .tolerance()
            .read(seconds -> seconds.integer(0, Integer.MAX_VALUE))
            .orElse(DEFAULT_GRACE_SECONDS),
        spec.get("activeDeadlineSeconds").integer(1, Integer.MAX_VALUE) != null
            || echoed("hasDeadline").isTrue(),
        claims,
        group.isPresent() ? NameForm.DNS_SUBDOMAIN.required(group.get("podGroupName")) : null,
        fixed(),
        spec.get("preemptionPolicy")
            .tolerance()
            .read(
                policy -> Choices.optional(policy, List.of("PreemptLowerPriority", PodSpec.NEVER)))
            .orElse(null),
        spec.get("volumes").tolerance().read(unused -> PodVolumes.read(spec)).orElse(List.of()));
  }

  private @Nullable String fixed() {
    Field os = OS.check(spec.get("os"));
    if (os.isPresent()
        && "windows".equals(Choices.required(os.get("name"), List.of("linux", "windows")))) {
      return WINDOWS;
    }
    return metadata.get("annotations").entry("kubernetes.io/config.mirror").isPresent()
        ? STATIC
        : Choices.optional(echoed("fixed"), List.of(STATIC, WINDOWS));
  }

  /** What the ledger returns in place of a field that it drops, so that its pods read the same. */
  private Field echoed(String name) {
    return status.get("ledger").get(name);
  }

  private PodManifest adoption(PodDraft pod, String source) {
    Map<String, String> claimNames = new HashMap<>();
    Set<String> entries = new HashSet<>();
    for (Field each : status.get("resourceClaimStatuses").objects(MAX_CLAIMS)) {
      String entry = NameForm.DNS_LABEL.unique(each.get("name"), entries, "claim");
      String claim = NameForm.DNS_SUBDOMAIN.optional(each.get("resourceClaimName"));
      if (!entry.isEmpty()
          && pod.spec().claims().stream().noneMatch(its -> its.name().equals(entry))) {
        each.get("name").rejectValue("is not the name of an entry of spec.resourceClaims");
      } else if (claim != null) {
        claimNames.put(entry, claim);
      }
    }
    Field extended = status.get("extendedResourceClaimStatus").anyObject();
    return new PodManifest(
        pod,
        status.get("phase").tolerance().read(ReportReader::phase).orElse(Phase.PENDING),
        claimNames,
        extended.isSet()
            ? NameForm.DNS_SUBDOMAIN.required(extended.get("resourceClaimName"))
            : null,
        extended
            .get("requestMappings")
            .tolerance()
            .readEach(MAX_MAPPINGS, each -> mapping(each, pod.sizes())),
        source);
  }

  private static Berth.Extended mapping(Field mapping, Sizes sizes) {
    String container = NameForm.DNS_LABEL.required(mapping.get("containerName"));
    String resource = NameForm.LABEL_KEY.required(mapping.get("resourceName"));
    // What is mapped is not charged to the node, so it must really be an extended resource.
    if (!Resources.isExtended(resource)
        || !sizes.of(container).defaulted().requests().containsKey(resource)) {
      mapping.reject(
          Excerpt.quoted(resource)
              + " is not an extended resource that the container "
              + Excerpt.quoted(container)
              + " asks for");
    }
    return new Berth.Extended(
        container, resource, NameForm.DNS_LABEL.required(mapping.get("requestName")));
  }
}
