package dev.shareledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An export over a connection that breaks. */
class ExportTest extends VerbTest {
  private static final String ROUTE = "GET /v1/audit/clusters/default/export?size=3&fromPosition=";

  @Test
  void goesOnAfterTheLastWholeLine() throws IOException {
    server
        .answer(200, "{0}\n{1}\n{2")
        .answer(200, "BROKEN: the server failed")
        .answer(200, "{2}\n");
    Path file = home.resolve("log");
    assertThat(run("export --size 3", file.toString()))
        .isEqualTo(new Outcome(0, "", "Exported 3 events to " + file + ".\n"));
    assertThat(Files.readString(file)).isEqualTo("{0}\n{1}\n{2}\n");
    assertThat(server.lines()).containsExactly(ROUTE + 0, ROUTE + 2, ROUTE + 2);
  }

  @Test
  void leavesTheOldFileIfItCannotFinish() throws IOException {
    server.answer(200, "{0}\n{1");
    IntStream.range(0, 3).forEach(i -> server.answer(200, "BROKEN: the server failed"));
    Path file = Files.writeString(home.resolve("log"), "last week's\n");
    assertThat(run("export --size 3", file.toString()))
        .isEqualTo(
            new Outcome(
                4, "", "error: the export broke off after 1 of 3 events: the server failed\n"));
    assertThat(Files.readString(file)).isEqualTo("last week's\n");
    assertThat(home.toFile().list()).containsExactly("log");
  }

  @Test
  void writesThroughALink() throws IOException {
    server.answer(200, "{0}\n");
    Path file = Files.writeString(home.resolve("log"), "old\n");
    Path link = Files.createSymbolicLink(home.resolve("link"), file);
    assertThat(run("export --size 1", link.toString()).exitCode()).isZero();
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("{0}");
  }

  @Test
  void refusesWhatItCannotDoBeforeItAsks() {
    assertThat(run("export --size 3", home.toString()).err()).contains("it is a folder");
    assertThat(run("export --size 3", home.resolve("a/b").toString()).err())
        .contains("its folder is missing");
    assertThat(
            List.of(
                "export --with-checkpoint",
                "export f --with-checkpoint --size 1",
                "export --size -1",
                "export --with-checkpoint " + home,
                "proof --position 1 -o name",
                "evidence --node a",
                "proof",
                "proof --position 1 --since f",
                "proof --position -1"))
        .map(line -> run(line).exitCode())
        .containsOnly(2);
    assertThat(server.lines()).isEmpty();
  }
}
