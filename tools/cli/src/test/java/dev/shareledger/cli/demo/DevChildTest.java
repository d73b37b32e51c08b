package dev.shareledger.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DevChildTest {
  private final StringWriter err = new StringWriter();

  @Test
  void nothingIsReportedOnceASignalStopsTheServer(@TempDir Path folder) throws IOException {
    Terminal terminal = launching(folder, "");

    try (DevChild child = new DevChild(terminal, folder, 0)) {
      child.closeAtExit();
      terminal.note("retrying: no answer");
    }

    assertThat(err).hasToString("Starting a dev server...\n");
  }

  @Test
  void aServerMaySayMoreThanAPipeHolds(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path done = folder.resolve("done");
    Terminal terminal = launching(folder, "head -c 4000000 /dev/zero && touch '" + done + "'");

    DevChild child = new DevChild(terminal, folder, 0);
    try (child) {
      for (int tries = 0; tries < 1_000 && !Files.exists(done); tries++) {
        Thread.sleep(20);
      }
      assertThat(done).exists();
    }
  }

  private Terminal launching(Path folder, String onceReady) throws IOException {
    Path launcher = folder.resolve("launcher");
    Files.writeString(
        launcher, "#!/bin/sh\necho ShareLedger is ready\n" + onceReady + "\nexec sleep 60\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    return new Terminal(
        InputStream.nullInputStream(),
        new PrintWriter(new StringWriter()),
        new PrintWriter(err),
        Map.of("SHARELEDGER_LAUNCHER", launcher.toString()));
  }
}
