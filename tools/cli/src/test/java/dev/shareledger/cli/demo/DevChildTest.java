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
  @Test
  void nothingIsReportedOnceASignalStopsTheServer(@TempDir Path folder) throws IOException {
    Path launcher = folder.resolve("launcher");
    Files.writeString(launcher, "#!/bin/sh\necho ShareLedger is ready\nexec sleep 60\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            new PrintWriter(new StringWriter()),
            new PrintWriter(err),
            Map.of("SHARELEDGER_LAUNCHER", launcher.toString()));

    try (DevChild child = new DevChild(terminal, folder, 0)) {
      child.closeAtExit();
      terminal.note("retrying: no answer");
    }

    assertThat(err).hasToString("Starting a dev server...\n");
  }
}
