package dev.shareledger.manifests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.pod.PodBodies;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeBodiesTest {
  @Test
  void aVersionMayBeABareNumber() {
    assertThat(
            VolumeBodies.limit(
                "n", "d", Bodies.bytes("{count: 0, sequence: 7, driverVersion: 1.10}")))
        .isEqualTo(new VolumeCommand.ReportLimit("n", "d", 0, 7, "1.10"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      limit | {count: -1, sequence: 1} | count | -1 must
      limit | {count: 1} | sequence | is required
      limit | {error: no answer, count: 1} | count | 1 cannot
      limit | {count: 1, sequence: 1, driverVersion: a b} | driverVersion | "a b" must
      attachment | {state: Failed} | failure | is required
      attachment | {state: Attached, failure: network} | failure | "network" needs
      steering | {nodeSelector: {}} | body | must have
      nomination | {node: a} | decisionId | is required
      nomination | {node: a, decisionId: 1, ttlSeconds: 0} | ttlSeconds | 0 must
      nomination | {node: a, decisionId: d, algorithmVersion: (none)} | algorithmVersion | "(none)" must
      """)
  void aFaultNamesItsFieldAndValue(String kind, String text, String field, String detail) {
    byte[] body = Bodies.bytes(text);
    Bodies.assertOneError(
        () -> {
          switch (kind) {
            case "limit" -> VolumeBodies.limit("n", "d", body);
            case "attachment" -> VolumeBodies.attachment("n", "d", "v", body);
            case "steering" -> VolumeBodies.steering(VolumeCommand.SteerLimits.Verb.PAUSE, body);
            default -> PodBodies.nomination(body, "ml", "p", Precondition.NONE, "ana");
          }
        },
        field,
        detail);
  }
}
