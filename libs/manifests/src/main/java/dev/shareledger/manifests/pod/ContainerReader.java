package dev.shareledger.manifests.pod;

import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Reads the containers of one pod. It never looks into an image, a command or an environment. */
final class ContainerReader {
  static final List<String> RESTART_POLICIES = List.of("Always", "OnFailure", "Never");
  static final String RESTART = "RestartContainer";

  private static final int MAX_CLAIM_USES = 64;
  private static final Shape CONTAINER =
      Shape.of("name", "resources", "resizePolicy", "restartPolicy", "restartPolicyRules")
          .with("image", "imagePullPolicy", "command", "args", "workingDir", "env", "envFrom")
          .with("ports", "volumeMounts", "volumeDevices", "lifecycle", "securityContext")
          .with("livenessProbe", "readinessProbe", "startupProbe", "stdin", "stdinOnce", "tty")
          .with("terminationMessagePath", "terminationMessagePolicy");
  private static final Shape POLICY = Shape.of("resourceName", "restartPolicy");
  private static final Shape USE = Shape.of("name", "request");

  private final String podRestartPolicy;
  private final List<PodClaim> claims;
  private final Consumer<Field> check;
  private final Set<String> names = new HashSet<>();
  private final Map<String, Resources> sizes = new HashMap<>();

  /** Takes a further check of each container. */
  ContainerReader(String podRestartPolicy, List<PodClaim> claims, Consumer<Field> check) {
    this.check = check;
    this.podRestartPolicy = podRestartPolicy;
    this.claims = claims;
  }

  /** The init containers, and then the others. */
  List<Container> read(Field spec) {
    List<Container> containers = new ArrayList<>();
    for (Field each : spec.get("initContainers").objects(Sizings.MAX_CONTAINERS)) {
      containers.add(container(each, true));
    }
    for (Field each :
        spec.get("containers").requirePresent().nonEmptyItems(Sizings.MAX_CONTAINERS)) {
      if (each.requireObject()) {
        containers.add(container(each, false));
      }
    }
    return containers;
  }

  /** Of the containers that have been read. */
  Map<String, Resources> sizes() {
    return sizes;
  }

  private Container container(Field container, boolean init) {
    String name =
        NameForm.DNS_LABEL.unique(CONTAINER.check(container).get("name"), names, "container");
    check.accept(container);
    boolean stays =
        "Always".equals(Choices.optional(container.get("restartPolicy"), RESTART_POLICIES));
    Container.Role role =
        !init ? Container.Role.APP : stays ? Container.Role.SIDECAR : Container.Role.INIT;
    Field resources = Sizings.WITH_CLAIMS.check(container.get("resources"));
    sizes.put(name, Sizings.read(resources));
    return new Container(
        name,
        role,
        container
            .get("resizePolicy")
            .tolerance()
            .read(policies -> restartsFor(policies, role))
            .orElse(List.of()),
        resources.get("claims").tolerance().read(this::uses).orElse(List.of()));
  }

  private List<String> restartsFor(Field policies, Container.Role role) {
    Set<String> seen = new HashSet<>();
    Set<String> restarting = new TreeSet<>();
    for (Field policy : policies.objects(Resources.COMPUTE.size())) {
      Field resourceField = POLICY.check(policy).get("resourceName");
      String resource = Choices.required(resourceField, Resources.COMPUTE);
      if (resource != null && !seen.add(resource)) {
        resourceField.rejectValue("has an earlier policy");
      }
      Field restart = policy.get("restartPolicy");
      if (!RESTART.equals(Choices.required(restart, List.of("NotRequired", RESTART)))) {
        continue;
      }
      if (podRestartPolicy.equals("Never")) {
        restart.rejectValue("must be NotRequired in a pod whose restartPolicy is Never");
      } else if (role == Container.Role.INIT) {
        restart.rejectValue("must be NotRequired for an init container that is no sidecar");
      } else if (resource != null) {
        restarting.add(resource);
      }
    }
    return List.copyOf(restarting);
  }

  private List<Container.ClaimUse> uses(Field list) {
    List<Container.ClaimUse> uses = new ArrayList<>();
    for (Field entry : list.objects(MAX_CLAIM_USES)) {
      Field nameField = USE.check(entry).get("name");
      String name = nameField.requiredText();
      String request = NameForm.DNS_LABEL.optional(entry.get("request"));
      if (name == null) {
        continue;
      }
      if (claims.stream().noneMatch(claim -> claim.name().equals(name))) {
        nameField.rejectValue("is not the name of an entry of spec.resourceClaims");
      } else if (uses.stream()
          .anyMatch(
              use ->
                  use.name().equals(name)
                      && (request == null
                          || use.request() == null
                          || request.equals(use.request())))) {
        nameField.rejectValue("overlaps an earlier use of that claim");
      }
      uses.add(new Container.ClaimUse(name, request));
    }
    return uses;
  }
}
