package dev.shareledger.devserver.host;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Files and folders that only their owner may open. */
public final class PrivateFiles {
  private PrivateFiles() {}

  /** Creates the folder if need be, closes it to others, and returns its real path. */
  public static Path folder(Path folder) throws IOException {
    Path real = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
    return Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rwx------"));
  }

  /** Replaces the file in one step, so that neither a reader nor a crash meets half of it. */
  public static void write(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".draft", "");
    Files.writeString(draft, text, WRITE, SYNC);
    Files.move(draft, file, ATOMIC_MOVE);
  }
}
