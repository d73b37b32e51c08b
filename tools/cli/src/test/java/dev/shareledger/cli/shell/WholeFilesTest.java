package dev.shareledger.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WholeFilesTest {
  @Test
  void aWriteThatFailsLeavesNoDraft(@TempDir Path folder) throws IOException {
    Path taken = folder.resolve("taken");
    Files.createDirectories(taken.resolve("inside"));

    assertThatIOException().isThrownBy(() -> WholeFiles.write(taken, "text"));

    assertThat(folder.toFile().list()).containsExactly("taken");
  }
}
