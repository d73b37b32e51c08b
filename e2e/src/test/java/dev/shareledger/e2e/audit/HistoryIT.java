package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.column;
import static dev.shareledger.e2e.support.Cluster.eventually;
import static dev.shareledger.e2e.support.Cluster.expect;
import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static dev.shareledger.e2e.support.Manifests.claim;
import static dev.shareledger.e2e.support.Manifests.fleet;
import static dev.shareledger.e2e.support.Manifests.sharedGpu;
import static dev.shareledger.e2e.support.Manifests.slice;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.shell.Exit;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** History while the log grows, the view is made again, or rows are edited. */
class HistoryIT {
  private static final TestLedger LEDGER = TestLedger.shared();

  private final Cluster cluster =
      Cluster.with(LEDGER, fleet(sharedGpu("gpu-0", "40Gi"), sharedGpu("gpu-1", "1Gi")));
  private final Tables tables = Tables.of(LEDGER.database(), cluster);
  private final List<Reply> grants =
      Stream.of("a", "b", "c")
          .map(name -> expect(201, cluster.allocate("ml", claim(name, "2Gi"))))
          .toList();
  private final List<JsonNode> events = cluster.audit("/events");
  private final int second = (int) grants.get(1).position();

  @Test
  void laterPagesAreAboutTheSameMomentsAsTheFirstAlsoOnANewView() {
    Map<String, List<JsonNode>> rest = new HashMap<>();
    for (String list :
        List.of("/events?to=now", "/shares?at=now", "/shares?at=2999-01-01", "/diff?from=1h+ago")) {
      List<JsonNode> all = cluster.audit(list);
      rest.put(
          list
              + "&cursor="
              + expect(200, cluster.query(list + "&limit=1")).json().get("next").asString(),
          all.subList(1, all.size()));
    }
    expect(201, cluster.allocate("ml", claim("later", "2Gi")));
    cluster.audit("/events");
    tables.forgetViews();

    rest.forEach(
        (path, expected) -> {
          AtomicReference<Reply> page = new AtomicReference<>();
          eventually(
              () ->
                  assertThat(page.updateAndGet(unused -> cluster.query(path)).status())
                      .isNotEqualTo(503));
          assertThat(expect(200, page.get()).json().get("items").valueStream())
              .as(path)
              .isEqualTo(expected);
        });
  }

  @ParameterizedTest
  @ValueSource(strings = {"+", "-"})
  void anEditedTimeThatWouldChangeAnAnswerIsReported(String direction) {
    // Moved later, the grant would seem not to have been made yet; moved earlier, to have been.
    String at = events.get(direction.equals("+") ? second : second - 1).get("time").asString();
    assertThat(cluster.audit("/shares?at=" + at)).hasSize(direction.equals("+") ? 2 : 1);

    tables.change(
        "update ledger.events set recorded_at = recorded_at "
            + direction
            + " interval '1 hour' where cluster_id = :cluster and position "
            + (direction.equals("+") ? ">= " : "<= ")
            + second);

    for (String path : List.of("/shares?at=", "/diff?from=", "/events?to=", "/events/stream?to=")) {
      assertThat(
              expectProblem(503, "LogDamaged", cluster.query(path + at)).get("detail").asString())
          .contains("event " + second + " ");
    }
  }

  @Test
  void aMissingEventIsNotPassedOver() {
    tables.change("delete from ledger.events where cluster_id = :cluster and position = " + second);

    JsonNode page = expect(200, cluster.query("/events")).json();

    assertThat(page.get("items").valueStream()).isEqualTo(events.subList(0, second));
    expectProblem(
        503, "LogDamaged", cluster.query("/events?cursor=" + page.get("next").asString()));
    expectProblem(503, "LogDamaged", cluster.query("/shares/" + Cluster.shareId(grants.get(1))));
    assertThat(cluster.query("/events/stream").text())
        .contains("event: end\nid: " + (second - 1), "LogDamaged");
  }

  @Test
  void theManualsExamplesWork(@TempDir Path home) throws IOException {
    Cli cli = new Cli(home);
    Page page = new Page("history.md", cli, home);
    Map<String, String> printed = new HashMap<>();
    // In this process, since a JVM for each line would take longer than the rest of this class.
    for (String heading : List.copyOf(page.unread())) {
      for (String line : page.take(heading).lines().toList()) {
        String[] words =
            Pattern.compile("'([^']*)'|\\S+")
                .matcher(line.replace(" || true", ""))
                .results()
                .skip(1)
                .map(
                    word ->
                        word.group().replace("'", "").replace("examples/", Cli.ROOT + "/examples/"))
                .toArray(String[]::new);
        Cli.Outcome outcome = cli.run(words[0], Arrays.copyOfRange(words, 1, words.length));
        assertThat(outcome.exitCode())
            .as("%s: %s", line, outcome)
            .isEqualTo(line.endsWith("true") ? Exit.REFUSED : Exit.OK);
        printed.merge(heading, outcome.out(), String::concat);
      }
    }
    assertThat(printed.get("Events")).contains("ml/notebook", "huge");
    assertThat(printed.get("Holders")).contains("notebook");
    assertThat(printed.get("Differences")).contains("Added", "Gained");
    assertThat(printed.get("Following")).contains("ml/notebook");
  }

  @Test
  void theDiffVerbShowsDevicesAndHolders(@TempDir Path home) {
    Cli cli = new Cli(home, LEDGER, cluster.name());
    expect(200, cluster.release("ml", "a"));
    expect(
        200,
        cluster.apply(slice("node-a", 2, sharedGpu("gpu-0", "20Gi"), sharedGpu("gpu-2", "8Gi"))));

    assertThat(cli.rows("diff --from-position " + second))
        .containsExactly(
            "CHANGE NODE DEVICE CLAIM DETAIL",
            "Changed node-a gpu-0 - memory 40Gi -> 20Gi",
            "Removed node-a gpu-1 - memory=1Gi",
            "Added node-a gpu-2 - memory=8Gi",
            "Lost node-a gpu-0 ml/a memory=2Gi share " + Cluster.shareId(grants.get(0)),
            "Gained node-a gpu-0 ml/c memory=2Gi share " + Cluster.shareId(grants.get(2)));
    assertThat(cli.run("diff --from now").err()).contains("Nothing differs.");
    assertThat(cli.rows("get shares -o name --at-position " + (second - 1)))
        .containsExactly("share/" + Cluster.shareId(grants.get(0)));
    assertThat(column(cluster.audit("/events?device=gpu-1"), "/data/object/pool/generation"))
        .containsExactly("1", "2");
  }
}
