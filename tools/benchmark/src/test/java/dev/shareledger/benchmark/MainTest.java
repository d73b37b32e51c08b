package dev.shareledger.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--clients 0 | --clients must be from 1 to 1000, not 0",
        "--nodes 10001 | --nodes must be from 1 to 10000, not 10001",
        "--duration 0 | --duration must be over 0",
        "--warmup 2h | --warmup must be at most 1h",
        "--duration 30 | is not a duration like 30s",
        "history --events 5 | --events must be from 3000 to 10000000, not 5",
        "allocator --nodes 99 | --nodes must be from 100 to 20000, not 99",
        "heartbeats --interval 11s | --interval must be from 1s to 10s, not 11s",
        "heartbeats --pairs 0 | --pairs must be from 1 to 100, not 0",
        "soak --duration 5s | --duration must be from 12s to 24h",
        "pods --waiting 20001 | --waiting must be from 4 to 20000, not 20001",
        "sharing --load 0 | --load must be from 1 to 400, not 0",
        "--warmup 1s history | comes before its flags",
        "--token t | --token needs --server"
      })
  void namesTheFlagThatIsWrong(String args, String complaint) {
    assertThat(run(Map.of(), args.split(" "))).isEqualTo(2);
    assertThat(err.toString()).contains(complaint);
  }

  @Test
  void quotesAServerThatFailsToStartAndRemovesItsFolder() throws IOException {
    Path launcher =
        Files.writeString(
            folder.resolve("launcher"), "#!/bin/sh\nmkdir \"$3\"\necho no room for $1\nexit 7\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    Path temp = Files.createDirectory(folder.resolve("temp"));

    int exitCode =
        run(Map.of("SHARELEDGER_LAUNCHER", launcher.toString()), "--temp", temp.toString());

    assertThat(exitCode).isEqualTo(4);
    assertThat(err.toString()).contains("the server ended with exit code 7\n  no room for dev\n");
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void everyClaimOfTheAllocatorBenchmarkEndsAsItMust() {
    assertThat(run(Map.of(), "allocator", "--nodes", "1000", "--claims", "20"))
        .as(err.toString())
        .isZero();
    assertThat(out.toString()).contains("100 NODES", "1000 NODES", "Refuse 8 whole GPUs");
    assertThat(out.toString().lines().dropWhile(line -> !line.startsWith("HOPELESS")).skip(1))
        .map(line -> line.endsWith("NoFit"))
        .containsExactly(true, true, true, true, true, false, false, false);
  }

  @Test
  void everyPodOfThePodBenchmarkGoesWhereItMust() {
    assertThat(run(Map.of(), "pods --nodes 20 --commands 20 --waiting 40 -o json".split(" ")))
        .as(err.toString())
        .isZero();

    Json report = Json.parse(out.toString().getBytes(StandardCharsets.UTF_8));
    assertThat(report.get("pods").number()).isEqualTo(600);
    assertThat(report.get("commands").items()).hasSize(6);
    assertThat(report.get("exits").items())
        .map(row -> row.text("waiting") + " of " + row.text("kinds"))
        .containsExactly("0 of 0", "40 of 1", "40 of 20");
  }

  @Test
  void sharesAdmitMoreOfOneSeededWorkloadThanWholeDevices() {
    Json report = sharing(1);

    assertThat(report.get("on", "admitted").number())
        .isGreaterThan(report.get("off", "admitted").number());
    assertThat(Double.parseDouble(report.text("on", "askedPercent")))
        .isStrictlyBetween(
            Double.parseDouble(report.text("off", "askedPercent")),
            Double.parseDouble(report.text("on", "chargedPercent")));
    assertThat(Double.parseDouble(report.text("on", "fragmentationPercent"))).isPositive();
    assertThat(Double.parseDouble(report.text("off", "fragmentationPercent"))).isZero();
    assertThat(sharing(1).text("on")).isEqualTo(report.text("on"));
    assertThat(sharing(2).text("on")).isNotEqualTo(report.text("on"));
  }

  private Json sharing(int seed) {
    out.getBuffer().setLength(0);
    assertThat(run(Map.of(), ("sharing --nodes 1 --claims 100 -o json --seed " + seed).split(" ")))
        .as(err.toString())
        .isZero();
    return Json.parse(out.toString().getBytes(StandardCharsets.UTF_8));
  }

  private int run(Map<String, String> environment, String... args) {
    return Main.run(
        new Terminal(
            InputStream.nullInputStream(), new PrintWriter(out), new PrintWriter(err), environment),
        args);
  }

  @Test
  void preemptionIsMeasuredAndCheckedForEachKindOfPod() {
    assertThat(run(Map.of(), "preemption --nodes 20 --commands 10 -o json".split(" "))).isZero();
    assertThat(Json.parse(out.toString().getBytes(StandardCharsets.UTF_8)).get("kinds").items())
        .hasSize(5)
        .allMatch(kind -> kind.get("p99Millis").isPresent());
  }
}
