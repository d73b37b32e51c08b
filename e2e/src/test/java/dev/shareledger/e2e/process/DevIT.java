package dev.shareledger.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevIT {
  private static final int INTERRUPTED = 130;

  @TempDir Path home;

  @Test
  void theUnpackedArchiveServesWhatItSuggestsAndCtrlCLeavesNothing() throws IOException {
    try (Dev dev = new Dev(home)) {
      Child server = dev.start();

      assertThat(Files.getPosixFilePermissions(dev.data().resolve("admin.token")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(dev.admin().get("/v1/clusters/default").status()).isEqualTo(200);
      server.awaitWhileAlive(() -> server.output().contains("Ctrl-C"));
      assertThat(server.output()).contains("ready at " + dev.url()).doesNotContain("@timestamp");
      assertThat(followSuggestions(dev, server)).contains("notebook");

      Child second = dev.launch();
      assertThat(second.exitStatus()).isEqualTo(1);
      assertThat(second.output()).contains("Another dev server is using " + dev.data());

      List<ProcessHandle> postgres = dev.postgres();
      assertThat(postgres).isNotEmpty();
      server.signal("INT");
      assertThat(server.exitStatus()).isEqualTo(INTERRUPTED);
      assertThat(postgres).noneMatch(Dev::isRunning);
      assertThat(server.output()).doesNotContain("ERROR", "Exception");
    }
  }

  /** Types each suggested line, and returns what the last one printed. */
  private static String followSuggestions(Dev dev, Child server) throws IOException {
    String launcher = Archive.launcher();
    List<String> lines = server.output().lines().filter(line -> line.contains(launcher)).toList();
    assertThat(lines).hasSize(3);
    String printed = "";
    for (String line : lines) {
      printed = dev.type(line).success();
    }
    return printed;
  }

  @Test
  void ctrlCDuringStartUpLeavesNothing() throws IOException {
    try (Dev dev = new Dev(home)) {
      Child server = dev.launch();
      server.awaitWhileAlive(() -> !dev.postgres().isEmpty());
      List<ProcessHandle> postgres = dev.postgres();

      server.signal("INT");

      assertThat(server.exitStatus()).isEqualTo(INTERRUPTED);
      await().atMost(Child.PATIENCE).until(() -> postgres.stream().noneMatch(Dev::isRunning));
      assertThat(dev.postgres()).isEmpty();
      assertThat(server.output()).doesNotContain("error", "is ready");
    }
  }

  @Test
  void aPortThatIsTakenIsNamedBeforeAnythingStarts() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      String port = String.valueOf(taken.getLocalPort());

      Child dev =
          Child.run(home, Map.of(), Archive.launcher(), "dev", "--data", "data", "--port", port);

      assertThat(dev.exitStatus()).isEqualTo(1);
      assertThat(dev.output()).startsWith("error: Port " + port + " is not available");
      assertThat(home.resolve("data/postgres")).doesNotExist();
    }
  }
}
