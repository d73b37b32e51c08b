package dev.shareledger.e2e.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the launcher builds a checkout. Scripts stand in for Maven and Java, and leave a trace. */
class LauncherIT {
  private static final String MAVEN =
      """
      echo build >> builds.txt
      grep -q broken libs/a/src/main/A.java && exit 1
      mkdir -p tools/dist/target/tree/lib/cli
      cp libs/a/src/main/A.java tools/dist/target/tree/lib/cli/a.jar
      echo tree > tools/dist/target/complete
      """;
  private static final String JAVA =
      """
      while [ "$1" != -cp ]; do shift; done
      cat "${2%/*}/a.jar"
      shift 3
      printf '[%s]' "$@"
      """;

  @TempDir Path temp;
  private Path checkout;

  @BeforeEach
  void layOutACheckout() throws IOException {
    checkout = temp.resolve("a checkout");
    write(checkout.resolve("tools/dist/pom.xml"), "");
    write(checkout.resolve("libs/a/src/main/A.java"), "first");
    write(
        checkout.resolve("shareledger"), Files.readString(Compose.CHECKOUT.resolve("shareledger")));
    write(temp.resolve("bin/mvn"), "#!/bin/sh\n" + MAVEN);
    write(temp.resolve("bin/java"), "#!/bin/sh\n" + JAVA);
    Files.createSymbolicLink(temp.resolve("bin/link"), Path.of("../a checkout/shareledger"));
  }

  @Test
  void buildsOnceAndPassesArgumentsOnAsTheyAre() throws IOException {
    assertThat(launch("get").success()).contains("Building").endsWith("first[get]");

    assertThat(launch("get", "two words", "*", "").success())
        .isEqualTo("first[get][two words][*][]");
    assertThat(builds()).hasSize(1);
  }

  @Test
  void buildsAgainAfterASourceHasChanged() throws IOException {
    launch("get").success();

    edit("second");

    assertThat(launch("get").success()).endsWith("second[get]");
  }

  @Test
  void runsNothingAfterABuildThatFailed() throws IOException {
    launch("get").success();
    edit("broken");

    Child failed = launch("get");

    assertThat(failed.exitStatus()).isEqualTo(1);
    assertThat(failed.output()).endsWith("error: the build failed\n");
    edit("mended");
    assertThat(launch("get").success()).endsWith("mended[get]");
  }

  // Dates the last build back, since file times may be too coarse to order it before the edit.
  private void edit(String source) throws IOException {
    Files.setLastModifiedTime(
        checkout.resolve(".shareledger/builds/built"), FileTime.from(Instant.EPOCH));
    Files.writeString(checkout.resolve("libs/a/src/main/A.java"), source);
  }

  private List<String> builds() throws IOException {
    return Files.readAllLines(checkout.resolve("builds.txt"));
  }

  private Child launch(String... arguments) throws IOException {
    String[] command = new String[arguments.length + 1];
    command[0] = temp.resolve("bin/link").toString();
    System.arraycopy(arguments, 0, command, 1, arguments.length);
    String path = temp.resolve("bin") + ":" + System.getenv("PATH");
    return Child.run(temp, Map.of("PATH", path, "JAVA_HOME", temp.toString()), command);
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x"));
  }
}
