package dev.shareledger.e2e.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** What {@code mvn package} built, unpacked once outside the checkout, in a path with a space. */
final class Archive {
  private static @Nullable Path root;

  private Archive() {}

  static synchronized Path root() throws IOException {
    if (root == null) {
      Path folder = Files.createTempDirectory("shareledger archive").toRealPath();
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileSystemUtils.deleteRecursively(folder.toFile())));
      Path archive = Path.of(System.getProperty("test.archive"));
      Child.run(folder, Map.of(), "tar", "-xzf", archive.toString()).success();
      root = folder.resolve(archive.getFileName().toString().replace(".tar.gz", ""));
    }
    return root;
  }

  static String launcher() throws IOException {
    return root().resolve("shareledger").toString();
  }
}
