package dev.shareledger.manifests.pod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.ManifestException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PodReaderTest {
  @Test
  void keepsWhatDecidesSomething() {
    PodManifest read = Samples.applied(Samples.SAVED);
    PodSpec spec = read.pod().spec();
    assertThat(spec.containers())
        .containsExactly(
            new Container("setup", Container.Role.INIT, List.of(), List.of()),
            new Container("proxy", Container.Role.SIDECAR, List.of(), List.of()),
            new Container(
                "app",
                Container.Role.APP,
                List.of("memory"),
                List.of(new Container.ClaimUse("gpu", "accel"))));
    assertThat(spec.claims())
        .containsExactly(new PodClaim("gpu", null, "one-gpu"), new PodClaim("nic", "shared", null));
    assertThat(spec.affinity().terms()).hasSize(2);
    assertThat(spec.affinity().tolerations())
        .extracting(Toleration::effect)
        .containsExactly("NoExecute", "PreferNoSchedule");
    assertThat(spec)
        .extracting(
            PodSpec::nodeName,
            PodSpec::priority,
            PodSpec::graceSeconds,
            PodSpec::hasDeadline,
            PodSpec::groupName,
            PodSpec::restartPolicy,
            PodSpec::fixed)
        .containsExactly("node-a", 5, 10L, true, "group", "Always", null);
    assertThat(read.pod().sizes().of("app").requests()).containsEntry("cpu", Quantity.parse("1m"));
    assertThat(read.pod().sizes().limitOf("app", "memory")).isEqualTo(Quantity.parse("4Gi"));
    assertThat(read.phase()).isEqualTo(Phase.RUNNING);
    assertThat(read.claimNames()).isEqualTo(Map.of("gpu", "web-gpu"));
    assertThat(read.extendedClaim()).isEqualTo("web-extended");
    assertThat(read.extended())
        .containsExactly(new Berth.Extended("app", "example.com/fpga", "r-0"));
  }

  @Test
  void keepsNothingThatCanHoldASecret() {
    assertThat(Samples.applied(Samples.SAVED).toString())
        .contains("web-gpu")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "metadata: {name: p, annotations: hunter2}",
        "spec: {containers: [{name: a}, --password=hunter2]}",
        "spec: {containers: hunter2}",
        "spec: {containers: [{name: a, envv: [{value: hunter2}]}]}",
        "spec: {containers: [{name: a, env: [{value: hunter2, value: hunter2}]}]}",
        "spec: {containers: [{name: a, ports: [hunter2]}]}"
      })
  void repeatsNoSecretInAnError(String fields) {
    ManifestException refusal = Bodies.refusal(() -> Samples.posted(Samples.pod(fields)));
    assertThat(refusal.errors()).hasSize(1);
    assertThat(refusal.getMessage()).doesNotContain("hunter2");
  }

  @Test
  void makesUpANameOnlyForAPodThatIsPosted() {
    String body = Samples.pod("metadata: {generateName: job-}");
    assertThat(Samples.posted(body).name()).isEqualTo("job-x7k2p");
    Bodies.assertOneError(
        () -> Samples.applied(body), "metadata.name", "is required to apply a pod");
  }

  @Test
  void staticAndWindowsPodsAreFixed() {
    assertThat(Samples.posted(Samples.withSpec("os: {name: windows}")).spec().fixed())
        .isEqualTo("a Windows pod");
    assertThat(
            Samples.posted(
                    Samples.pod(
                        "metadata: {name: p, annotations: {kubernetes.io/config.mirror: abc}}"))
                .spec()
                .fixed())
        .isEqualTo("a static pod");
  }

  @Test
  void softConstraintsAndEmptyResourcesAreNone() {
    assertThat(
            Samples.posted(
                Samples.withSpec(
                    "resources: {}, schedulingGates: [], topologySpreadConstraints: [{whenUnsatisfiable: ScheduleAnyway}], affinity: {podAntiAffinity: {"
                        + Affinities.PREFERRED
                        + ": [{weight: 1}]}}")))
        .isEqualTo(Samples.posted(Samples.pod("")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    affinity: {podAffinity: {$R: [{topologyKey: a}]}} => affinity.podAffinity.$R
    affinity: {podAntiAffinity: {$R: [{topologyKey: a}]}} => affinity.podAntiAffinity.$R
    topologySpreadConstraints: [{whenUnsatisfiable: DoNotSchedule}] => topologySpreadConstraints[0].whenUnsatisfiable
    schedulingGates: [{name: a}] => schedulingGates
    workloadRef: {name: a} => workloadRef
    volumes: [{name: v, gcePersistentDisk: {pdName: a}}] => volumes[0].gcePersistentDisk
    volumes: [{name: v, rbd: {image: a}}] => volumes[0].rbd
    containers: [{name: a, ports: [{containerPort: 1, hostPort: 80}]}] => containers[0].ports[0].hostPort
    hostNetwork: true, containers: [{name: a, ports: [{containerPort: 1}]}] => containers[0].ports[0].containerPort
    """)
  void refusesAConstraintThatIsNotModelledUnlessThePodIsAdopted(String given, String path) {
    String fields = given.replace("$R", Affinities.REQUIRED);
    String bound = Samples.withSpec("nodeName: node-a, " + fields);
    for (Runnable reading :
        List.<Runnable>of(
            () -> Samples.applied(Samples.withSpec(fields)), () -> Samples.posted(bound))) {
      ManifestException refusal = Bodies.refusal(reading);
      assertThat(refusal.errors())
          .extracting(FieldError::field)
          .containsExactly("spec." + path.replace("$R", Affinities.REQUIRED));
      assertThat(refusal.getMessage()).contains("not supported");
    }
    assertThat(Samples.applied(bound).pod().spec().nodeName()).isEqualTo("node-a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    containers: [] => containers => must not be empty
    containers: null => containers => is required
    initContainers: [{name: app}] => containers[0].name => "app" is the name of an earlier container
    nodeSelecter: {a: b} => nodeSelecter => unknown field
    nodeSelector: {a: true} => nodeSelector[a] => must be text
    affinity: {nodeAfinity: {}} => affinity.nodeAfinity => unknown field
    affinity: {nodeAffinity: {required: {}}} => affinity.nodeAffinity.required => unknown field
    tolerations: [{key: a, tolerationSeconds: 5}] => tolerations[0].tolerationSeconds => 5 needs the effect NoExecute
    tolerations: [{key: a, operator: Gt}] => tolerations[0].operator => "Gt" must be Equal or Exists
    resourceClaims: [{name: a}] => resourceClaims[0] => must have exactly one of
    resources: {claims: [{name: a}]} => resources.claims => claims is not supported
    schedulingGroup: {} => schedulingGroup.podGroupName => is required
    restartPolicy: never => restartPolicy => "never" must be Always, OnFailure or Never
    terminationGracePeriodSeconds: -1 => terminationGracePeriodSeconds => -1 must be from 0
    priority: 3000000000 => priority => 3000000000 must be from
    initContainers: [{name: i, $P}] => initContainers[0].resizePolicy[0].restartPolicy => "RestartContainer" must be NotRequired for an init
    restartPolicy: Never, containers: [{name: a, $P}] => containers[0].resizePolicy[0].restartPolicy => "RestartContainer" must be NotRequired in a pod
    """)
  void refusesABadSpec(String fields, String path, String detail) {
    String policy = "resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]";
    Bodies.assertOneError(
        () -> Samples.posted(Samples.withSpec(fields.replace("$P", policy))),
        "spec." + path,
        detail);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    request: {cpu: 1} => request => unknown field
    requests: {cpu: -1} => requests[cpu] => -1 must not be negative
    requests: {gpu: 1} => requests[gpu] => "gpu" must be cpu, memory
    limits: {example.com/gpu: 0.5} => limits[example.com/gpu] => 0.5 must be a whole number
    limits: {requests.a.io/gpu: 1} => limits[requests.a.io/gpu] => "requests.a.io/gpu" must be a name with a domain
    limits: {hugepages-2Mi: 3Mi} => limits[hugepages-2Mi] => "3Mi" must be a whole number of pages
    limits: {hugepages-0: 1} => limits[hugepages-0] => "hugepages-0" must end in the size of a page
    claims: [{name: other}] => claims[0].name => "other" is not the name of an entry
    claims: [{name: gpu}, {name: gpu, request: a}] => claims[1].name => "gpu" overlaps
    """)
  void refusesBadResources(String fields, String path, String detail) {
    String body =
        Samples.withSpec(
            "resourceClaims: [{name: gpu, resourceClaimName: a}], containers: [{name: a, resources: {"
                + fields
                + "}}]");
    Bodies.assertOneError(
        () -> Samples.posted(body), "spec.containers[0].resources." + path, detail);
  }

  @Test
  void refusesWhatIsNotOnePodOfTheRoutesNamespace() {
    Bodies.assertOneError(
        () -> Samples.posted(Samples.pod("kind: Deployment")),
        "kind",
        "\"Deployment\" must be Pod");
    Bodies.assertOneError(
        () -> Samples.posted(Samples.pod("apiVersion: v2")),
        "apiVersion",
        "\"v2\" is not supported");
    Bodies.assertOneError(
        () -> Samples.posted(Samples.pod("") + "\n---\n" + Samples.pod("")),
        "body",
        "must hold one pod");
    Bodies.assertOneError(
        () -> Samples.posted(Samples.pod("metadata: {name: p, namespace: b}")),
        "metadata.namespace",
        "\"b\" differs");
  }

  @Test
  void limitsTheContainers() {
    assertThat(
            Samples.posted(
                    Samples.withSpec("containers: [" + Bodies.joined(64, "{name: c#}") + "]"))
                .spec()
                .containers())
        .hasSize(64);
    Bodies.assertOneError(
        () ->
            Samples.posted(
                Samples.withSpec("containers: [" + Bodies.joined(65, "{name: c#}") + "]")),
        "spec.containers",
        "has 65 entries");
  }

  @Test
  void anAdoptedPodCannotMapAwayItsCpu() {
    Bodies.assertOneError(
        () ->
            Samples.applied(
                Samples.SAVED.replace("resourceName: example.com/fpga", "resourceName: cpu")),
        "status.extendedResourceClaimStatus.requestMappings[0]",
        "\"cpu\" is not an extended resource");
  }
}
