package dev.shareledger.devserver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.devserver.host.CannotStartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DataFolderTest {
  @TempDir Path temp;

  @Test
  void keepsItsSecretsPrivateAndTheSameAfterARestart() throws IOException {
    Path folder = temp.resolve("new").resolve("data");
    String first;
    try (DataFolder data = DataFolder.lock(folder)) {
      first = data.secret("one");
      assertThat(data.secret("another")).isNotEqualTo(first);
    }

    try (DataFolder data = DataFolder.lock(folder)) {
      assertThat(data.secret("one")).isEqualTo(first).hasSize(64);
    }
    assertThat(mode(folder)).isEqualTo("rwx------");
    assertThat(mode(folder.resolve("secrets/one"))).isEqualTo("rw-------");
  }

  @Test
  void leavesAFolderThatIsInUseForSomethingElseAsItIs() throws IOException {
    Files.createDirectory(temp.resolve("photos"));
    Files.setPosixFilePermissions(temp, PosixFilePermissions.fromString("rwxr-xr-x"));

    assertThatThrownBy(() -> DataFolder.lock(temp))
        .isInstanceOf(CannotStartException.class)
        .hasMessageContaining("new or empty");
    assertThat(mode(temp)).isEqualTo("rwxr-xr-x");
    assertThat(temp.toFile().list()).containsExactly("photos");
  }

  @Test
  void refusesAFile() throws IOException {
    Path file = Files.createFile(temp.resolve("file"));

    assertThatThrownBy(() -> DataFolder.lock(file)).hasMessageContaining(file + " is not a folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a$b", "a`b", "a\"b", "a\\b", "a,b", "a\nb"})
  void refusesANameThatAServerWouldMisread(String name) {
    assertThatThrownBy(() -> DataFolder.lock(temp.resolve(name)))
        .isInstanceOf(CannotStartException.class)
        .hasMessageContaining("choose another folder with --data");
    assertThat(temp).isEmptyDirectory();
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
