package dev.shareledger.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shareledger.e2e.process.Load.Command;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Reply;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class CrashIT {
  private static final String AUDIT = "/v1/audit/clusters/default";
  private static final int COMMANDS_BEFORE_A_KILL = 400;

  @TempDir Path home;

  /** Each command that has succeeded, and its first answer. */
  private final Map<Command, Reply> done = new HashMap<>();

  @Test
  void afterKill9UnderLoadEveryAcknowledgedCommandIsThereOnce() throws IOException {
    try (Dev dev = new Dev(home)) {
      dev.dropPrivileges();
      Child server = dev.start();
      Api api = dev.admin();
      assertThat(api.send("POST", "/v1/clusters/default/apply", Fleet.MANIFESTS).status())
          .isEqualTo(200);

      // First the JVM alone, which leaves PostgreSQL running. Then PostgreSQL with it.
      for (boolean withPostgres : List.of(false, true)) {
        Load load = new Load(api, withPostgres ? "second" : "first");
        server.awaitWhileAlive(
            () -> load.acknowledged().size() >= COMMANDS_BEFORE_A_KILL || load.hasEnded());
        List<ProcessHandle> postgres = dev.postgres();
        if (withPostgres) {
          postgres.forEach(ProcessHandle::destroyForcibly);
        }
        server.kill();
        load.awaitEnd();
        assertThat(load.acknowledged()).hasSizeGreaterThanOrEqualTo(COMMANDS_BEFORE_A_KILL);
        assertThat(load.inDoubt()).isNotEmpty();

        server = dev.start();

        assertThat(postgres).isNotEmpty().noneMatch(Dev::isRunning);
        retry(api, load);
        long position = api.get("/v1/clusters/default").position();
        assertTheLogHoldsEachCommandOnce(api, position);
        assertStateAndViewsAgree(api, position);
      }
    }
  }

  private void retry(Api api, Load load) {
    load.acknowledged()
        .forEach(
            (command, first) -> {
              Reply again = command.sendTo(api);
              assertThat(again.header("Idempotent-Replayed")).as("%s", again).isEqualTo("true");
              assertThat(again.status()).isEqualTo(first.status());
              assertThat(again.text()).isEqualTo(first.text());
              done.put(command, first);
            });
    for (Command command : load.inDoubt()) {
      Reply reply = command.sendTo(api);
      assertThat(reply.status()).as("%s", reply).isEqualTo(command.success());
      done.put(command, reply);
    }
  }

  private void assertTheLogHoldsEachCommandOnce(Api api, long position) {
    List<JsonNode> events = all(api, AUDIT + "/events?atLeast=" + position + "&");
    assertThat(events.stream().map(CrashIT::position).toList())
        .isEqualTo(LongStream.rangeClosed(0, position).boxed().toList());

    Map<Command, List<Long>> recorded = new HashMap<>();
    for (JsonNode event : events) {
      String type = event.get("type").asString();
      if (type.startsWith("dev.shareledger.share.")) {
        String claim = event.get("subject").asString().replaceAll(".*/", "");
        recorded
            .computeIfAbsent(new Command(claim, type.contains("released")), c -> new ArrayList<>())
            .add(position(event));
      }
    }
    Map<Command, List<Long>> answered = new HashMap<>();
    done.forEach((command, reply) -> answered.put(command, List.of(reply.position())));
    assertThat(recorded).isEqualTo(answered);
  }

  private void assertStateAndViewsAgree(Api api, long position) {
    List<String> held =
        done.keySet().stream()
            .map(Command::claim)
            .filter(claim -> !done.containsKey(new Command(claim, true)))
            .toList();

    assertThat(all(api, Load.CLAIMS + "?"))
        .map(claim -> claim.at("/metadata/name").asString())
        .containsExactlyInAnyOrderElementsOf(held);
    assertThat(all(api, AUDIT + "/shares?state=Allocated&atLeast=" + position + "&"))
        .map(share -> share.get("claim").asString())
        .containsExactlyInAnyOrderElementsOf(held);
    assertThat(all(api, AUDIT + "/capacity?atLeast=" + position + "&"))
        .map(device -> device.at("/capacity/slots/allocated").asString())
        .containsExactly(String.valueOf(held.size()));
  }

  private static long position(JsonNode event) {
    return Long.parseLong(event.get("sequence").asString());
  }

  /** Every page of a list, waiting while a view is behind. */
  private static List<JsonNode> all(Api api, String query) {
    List<JsonNode> items = new ArrayList<>();
    String cursor = "";
    while (true) {
      String path = query + "limit=1000" + cursor;
      Reply page =
          await().atMost(Child.PATIENCE).until(() -> api.get(path), reply -> reply.status() != 503);
      assertThat(page.status()).as("%s", page).isEqualTo(200);
      JsonNode json = page.json();
      json.get("items").forEach(items::add);
      if (!json.hasNonNull("next")) {
        return items;
      }
      cursor = "&cursor=" + URLEncoder.encode(json.get("next").asString(), StandardCharsets.UTF_8);
    }
  }
}
