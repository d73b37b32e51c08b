package dev.shareledger.cli.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Prints the golden log, which has a sample of every type. */
class EventLineTest {
  private static final Path GOLDEN =
      Path.of(
          System.getProperty("project.root", "../.."),
          "libs/ledger/src/test/resources/golden/log.jsonl");

  private static List<String> lines() throws IOException {
    return Files.readAllLines(GOLDEN).stream()
        .map(line -> EventLine.of(Json.parse(line.getBytes(StandardCharsets.UTF_8)), false))
        .map(line -> line.replace("00000000-0000-4000-8000-0000000000", "").replaceAll(" +", " "))
        .toList();
  }

  @Test
  void noTypeIsLeftAsJson() throws IOException {
    assertThat(lines()).isNotEmpty().noneMatch(line -> line.contains("{\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      share.failed     | ml/train on node-a: gpu-0 memory=10Gi share ce (retry at 2026-03-01T13:00:00Z; "Busy.")
      share.resizing   | ml/train on node-a: gpu-0 memory=10Gi -> memory=15Gi share ce
      share.flagged    | ml/train on node-a: gpu-0 memory=10Gi share ce (NeverEnforced)
      share.released   | ml/train on node-a: gpu-0 share ce (Removed)
      allocation.ended | ml/train on node-a (Fenced): Node node-a was fenced.
      node.fenced      | node-a by the out-of-service taint of event 18
      reclaiming.halted | 2 of 3 watched nodes were lost
          pod.placed       | shop/web on node-b: app requests cpu=1,memory=1Gi limits cpu=1,memory=1Gi; (pod) requests cpu=4 limits cpu=6; claims front-gpu,uplink
          pod.resize.accepted | shop/web on node-b: generation 4; app cpu request 1 -> 2, memory request 1Gi -> 2Gi, cpu limit 1 -> 2, memory limit 1Gi -> 2Gi; restarts app; proxy has the pod's cpu limit 6; app has cpu limit 1, memory limit 1Gi, working set 700Mi, throttling 12s, 1 OOM kill, 1 restart (1 unexpected)
          pod.resize.completed | shop/web on node-b: generation 4; app cpu request 1 -> 2, memory request 1Gi -> 2Gi, cpu limit 1 -> 2, memory limit 1Gi -> 2Gi; proxy has the pod's cpu limit 6; app has cpu limit 2, memory limit 2Gi, working set 900Mi, throttling 12s, 1 OOM kill, 2 restarts (1 unexpected)
          pod.deleted      | shop/web on node-b: Deleted (forced)
          rollout.changed  | shop/grow: Running in batch 1; web Resizing
      """)
  void aStepSaysWhatChanged(String type, String detail) throws IOException {
    assertThat(lines()).anyMatch(line -> line.endsWith(type + " admin " + detail));
  }
}
