package dev.shareledger.manifests.pod;

import static dev.shareledger.manifests.Bodies.assertOneError;
import static dev.shareledger.manifests.Bodies.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.pod.Phase;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodBodiesTest {
  private static final String CHANGE = "containers: [{name: app, resources: {requests: {cpu: 2}}}]";
  private static final Sizes CHANGED = new Sizes(Map.of("app", Samples.cpu("2")), null);

  @Test
  void aResizeNamesContainersOrThePod() {
    assertThat(PodBodies.resize(bytes("{resources: {}, " + CHANGE + "}"))).isEqualTo(CHANGED);
    assertThat(PodBodies.resize(bytes("resources: {requests: {cpu: 3}}")))
        .isEqualTo(new Sizes(Map.of(), Samples.cpu("3")));
    assertThat(PodBodies.resize(bytes("containers: [{name: a, resources: {}}]")).containers())
        .isEqualTo(Map.of("a", Resources.NONE));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    {} => containers => is required
    containers: [{name: a}] => containers[0].resources => is required
    containers: [{name: a, resources: {}, image: b}] => containers[0].image => unknown field
    containers: [{name: a, resources: {claims: [{name: b}]}}] => containers[0].resources.claims => claims is not supported
    containers: [{name: a, resources: {}}, {name: a, resources: {}}] => containers[1].name => "a" is the name of an earlier
    """)
  void refusesABadResize(String body, String field, String detail) {
    assertOneError(() -> PodBodies.resize(bytes(body)), field, detail);
  }

  @Test
  void aRolloutHasTheDocumentedDefaults() {
    assertThat(PodBodies.rollout(bytes("{name: more, selector: {app: web}, " + CHANGE + "}")))
        .isEqualTo(
            new PodBodies.Named(
                "more",
                new RolloutSpec(Map.of("app", "web"), Map.of(), CHANGED, 1, 10, 5, 300, 30)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    nodeSelector: {} => selector => is required
    selector: {}, canary: -1 => canary => -1 must be from 0 to 1000
    selector: {}, batchSize: 0 => batchSize => 0 must be from 1 to 1000
    selector: {}, maxConcurrent: 1001 => maxConcurrent => 1001 must be from 1 to 1000
    selector: {}, timeoutSeconds: 0 => timeoutSeconds => 0 must be from 1 to 86400
    selector: {}, settleSeconds: 86401 => settleSeconds => 86401 must be from 0 to 86400
    """)
  void refusesABadRollout(String fields, String field, String detail) {
    assertOneError(
        () -> PodBodies.rollout(bytes("{name: a, " + CHANGE + ", " + fields + "}")), field, detail);
  }

  @Test
  void aReportMayBeAWholeStatus() {
    String status =
        """
    observedGeneration: 2
    phase: Running
    podIP: 192.0.2.1
    qosClass: Burstable
    conditions:
    - {type: Ready, status: "True"}
    - {type: PodResizeInProgress, status: "True", reason: Error, message: busy}
    initContainerStatuses: [{name: proxy, image: a}]
    containerStatuses:
    - name: app
      ready: true
      restartCount: 1
      state: {running: {}}
      lastState: {terminated: {reason: OOMKilled, message: dropped}}
      resources: {requests: {cpu: 2}}
      workingSet: 700Mi
      cpuThrottledSeconds: 1.5
      oomKills: 3
    """;
    assertThat(PodBodies.report(bytes(status)))
        .isEqualTo(
            new PodReport(
                2L,
                Phase.RUNNING,
                Map.of(
                    "proxy", new PodReport.Status(null, null, null, null, false, null, null),
                    "app",
                        new PodReport.Status(
                            Samples.cpu("2"),
                            true,
                            1L,
                            3L,
                            true,
                            Quantity.parse("700Mi"),
                            Quantity.parse("1.5"))),
                null,
                true,
                "busy"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    phase: Unknown =>
    conditions: [] => false
    conditions: [{type: PodResizeInProgress, status: "False"}] => false
    conditions: [{type: PodResizePending, status: "True"}] => true
    """)
  void onlyAListOfConditionsSaysWhetherAResizeIsInProgress(String body, Boolean inProgress) {
    assertThat(PodBodies.report(bytes(body)))
        .isEqualTo(new PodReport(null, null, Map.of(), null, inProgress, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    phase: Done => phase => "Done" must be Pending, Running, Succeeded, Failed or Unknown
    observedGenration: 1 => observedGenration => unknown field
    containerStatuses: [{name: a, restartCount: -1}] => containerStatuses[0].restartCount => -1 must be from 0
    containerStatuses: [{name: a, workingset: 1}] => containerStatuses[0].workingset => unknown field
    """)
  void refusesABadReport(String body, String field, String detail) {
    assertOneError(() -> PodBodies.report(bytes(body)), field, detail);
  }
}
