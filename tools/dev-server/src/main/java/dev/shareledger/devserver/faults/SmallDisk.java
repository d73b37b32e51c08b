package dev.shareledger.devserver.faults;

import dev.shareledger.devserver.host.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A tmpfs of the rig's own, for PostgreSQL. Mounting one takes root; without that it is a plain
 * folder.
 */
final class SmallDisk implements AutoCloseable {
  private static final String SIZE = "3g";

  private final Path path;
  private final boolean mounted;

  SmallDisk(Path path, boolean wanted) throws IOException, InterruptedException {
    this.path = Files.createDirectory(path);
    mounted =
        wanted
            && Program.run(
                    List.of(
                        "mount",
                        "-t",
                        "tmpfs",
                        "-o",
                        "size=" + SIZE + ",mode=0711",
                        "tmpfs",
                        path.toString()))
                .succeeded();
  }

  Path path() {
    return path;
  }

  boolean canFill() {
    return mounted;
  }

  void fill() throws IOException, InterruptedException {
    if (!mounted) {
      throw new IllegalStateException("only a disk of its own is ever filled");
    }
    // The first takes most of it at once, and the second the last bytes.
    Program.run(
        List.of(
            "fallocate",
            "-l",
            Long.toString(Math.max(1, Files.getFileStore(path).getUsableSpace() - (8 << 20))),
            path.resolve("filler").toString()));
    Program.run(List.of("dd", "if=/dev/zero", "of=" + path.resolve("rest"), "bs=64k"));
  }

  void free() throws IOException {
    Files.deleteIfExists(path.resolve("filler"));
    Files.deleteIfExists(path.resolve("rest"));
  }

  @Override
  public void close() throws IOException {
    try {
      if (mounted) {
        Program.run(List.of("umount", "--lazy", path.toString()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
