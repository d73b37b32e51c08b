package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ApplyTest extends VerbTest {
  private static final String CREATED = "{'items':[{'kind':'Node','name':'a','result':'created'}]}";

  @Test
  void moreThanTenThousandObjectsGoInSeveralRequestsAndAFailureSaysWhereItStopped() {
    stdin = "---\nkind: Node\n".repeat(10_002);
    server
        .answer(200, CREATED)
        .answer(422, "{'errors':[{'object':'document 2 (Node/z)','field':'f','detail':'bad'}]}");

    Outcome outcome = run("apply -f -");

    assertThat(server.seen)
        .extracting(ScriptedServer.Seen::body)
        .containsExactly("---\nkind: Node\n".repeat(10_000), "---\nkind: Node\n".repeat(2));
    assertThat(server.keys()).doesNotHaveDuplicates();
    assertThat(outcome.exitCode()).isOne();
    assertThat(outcome.err())
        .contains("stdin:20004 (Node/z): f: bad", "Only the objects before stdin:20002");
  }

  @Test
  void aFolderIsOneRequestOfItsManifestsByName() throws IOException {
    Path folder = Files.createDirectories(home.resolve("fleet/below")).getParent();
    Files.writeString(folder.resolve("b.yml"), "kind: B");
    Files.writeString(folder.resolve("a.YAML"), "kind: A");
    Files.writeString(folder.resolve("notes.txt"), "kind: Notes");
    Files.writeString(folder.resolve(".hidden.yaml"), "kind: Hidden");
    Files.writeString(folder.resolve("below/c.yaml"), "kind: C");
    server.answer(200, CREATED).answer(200, CREATED);

    run("apply -f", folder.toString());
    run("apply -R -f", folder.toString());

    assertThat(server.seen)
        .extracting(ScriptedServer.Seen::body)
        .containsExactly(
            "---\nkind: A\n---\nkind: B\n", "---\nkind: A\n---\nkind: B\n---\nkind: C\n");
  }

  @Test
  void nothingIsSentIfOneFileIsMissing() {
    stdin = "kind: Node";
    String missing = home.resolve("missing.yaml").toString();

    assertThat(run("apply -f - -f", missing))
        .isEqualTo(new Outcome(1, "", "error: " + missing + " does not exist\n"));
    assertThat(server.seen).isEmpty();
  }

  @Test
  void theCallersWordsTravelEscaped() {
    stdin = "kind: Node";
    server.answer(200, CREATED);

    Outcome outcome = run("--cluster c apply -f - --dry-run=server --reason", "a&b=c d+é");

    assertThat(outcome.out()).isEqualTo("node/a created (dry run)\n");
    assertThat(server.lines())
        .containsExactly("POST /v1/clusters/c/apply?dryRun=true&reason=a%26b%3Dc%20d%2B%C3%A9");
  }

  @Test
  void podsGoLastIfItTakesSeveralRequests() {
    stdin = "---\nkind: Pod\n" + "---\nkind: Node\n".repeat(10_001);
    server.answer(200, CREATED).answer(200, CREATED);

    run("apply -f -");

    assertThat(server.seen.get(0).body()).doesNotContain("Pod");
    assertThat(server.seen.get(1).body()).isEqualTo("---\nkind: Node\n---\nkind: Pod\n");
  }
}
