package dev.shareledger.devserver;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.PrivateFiles;
import dev.shareledger.devserver.host.ServerPaths;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.stream.Stream;

/** The folder of one dev server. The system releases its lock when the process ends, however. */
final class DataFolder implements AutoCloseable {
  private static final String LOCK_FILE = "dev.lock";
  private static final String ADVICE = "choose another folder with --data";
  private static final int SECRET_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Path path;
  private final FileChannel lock;

  private DataFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  static DataFolder lock(Path folder) {
    try {
      refuseForeign(ServerPaths.require(folder, ADVICE));
      // Again, since a link may lead anywhere.
      Path path = ServerPaths.require(PrivateFiles.folder(folder), ADVICE);
      FileChannel lock = FileChannel.open(path.resolve(LOCK_FILE), CREATE, WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new CannotStartException(
            "Another dev server is using " + path + "; stop it, or choose another --data folder.");
      }
      return new DataFolder(path, lock);
    } catch (IOException e) {
      throw new CannotStartException(
          "Cannot use " + folder + " as the data folder (" + e + ").", e);
    }
  }

  // Closing a folder such as /tmp or /var/lib to everyone else would break the machine.
  private static void refuseForeign(Path folder) throws IOException {
    if (!Files.exists(folder) || Files.exists(folder.resolve(LOCK_FILE))) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      throw new CannotStartException(folder + " is not a folder; choose another with --data.");
    }
    try (Stream<Path> entries = Files.list(folder)) {
      if (entries.anyMatch(Files::isDirectory)) {
        throw new CannotStartException(
            folder + " holds other folders; give --data a new or empty one.");
      }
    }
  }

  Path path() {
    return path;
  }

  Path log() {
    return path.resolve("dev.log");
  }

  Path adminToken() {
    return path.resolve("admin.token");
  }

  /** A random secret, made at its first use and the same from then on. */
  String secret(String name) throws IOException {
    Path file = PrivateFiles.folder(path.resolve("secrets")).resolve(name);
    if (!Files.exists(file)) {
      byte[] secret = new byte[SECRET_BYTES];
      RANDOM.nextBytes(secret);
      PrivateFiles.write(file, HexFormat.of().formatHex(secret));
    }
    return Files.readString(file).strip();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
