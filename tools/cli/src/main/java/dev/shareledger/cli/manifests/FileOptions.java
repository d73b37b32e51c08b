package dev.shareledger.cli.manifests;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -f} flag. */
public final class FileOptions {
  private static final int MAX_FILE_MEBIBYTES = 128;
  private static final Pattern MANIFEST = Pattern.compile("(?i)[^.].*\\.(ya?ml|json)");

  @Option(
      names = {"-f", "--filename"},
      paramLabel = "FILE",
      order = 10,
      description = "A YAML or JSON file, a folder of them, or - for stdin. Repeatable.")
  List<Path> paths = new ArrayList<>();

  @Option(
      names = {"-R", "--recursive"},
      order = 11,
      description = "Read subfolders too.")
  boolean recursive;

  public boolean isGiven() {
    return !paths.isEmpty();
  }

  /** Every object, in the order given, and by file name within a folder. There is at least one. */
  public List<Manifest> read(Terminal terminal, @Nullable String namespace) {
    if (namespace != null && namespace.isEmpty()) {
      throw Failure.usage("-n needs the name of a namespace");
    }
    List<Manifest> manifests = new ArrayList<>();
    for (Path path : paths) {
      try {
        if (path.toString().equals("-")) {
          manifests.addAll(parse("stdin", terminal.in(), namespace));
          continue;
        }
        for (Path file : files(path)) {
          try (InputStream in = Files.newInputStream(file)) {
            manifests.addAll(parse(file.toString(), in, namespace));
          }
        }
      } catch (NoSuchFileException e) {
        throw Failure.error(e.getFile() + " does not exist");
      } catch (AccessDeniedException e) {
        throw Failure.error("no permission to read " + e.getFile());
      } catch (IOException e) {
        throw Failure.error("cannot read " + path + ": " + e.getMessage());
      }
    }
    if (manifests.isEmpty()) {
      throw Failure.error(
          "there are no objects in "
              + paths.stream().map(Path::toString).collect(Collectors.joining(", ")));
    }
    return manifests;
  }

  private static List<Manifest> parse(String name, InputStream in, @Nullable String namespace)
      throws IOException {
    byte[] bytes = in.readNBytes((MAX_FILE_MEBIBYTES << 20) + 1);
    if (bytes.length > MAX_FILE_MEBIBYTES << 20) {
      throw Failure.error(name + " is over " + MAX_FILE_MEBIBYTES + " MiB; split it into several");
    }
    return ManifestParser.parse(name, bytes, namespace);
  }

  private List<Path> files(Path path) throws IOException {
    // As from an unset shell variable; it would read as the current folder.
    if (path.toString().isEmpty()) {
      throw Failure.usage("-f needs the name of a file");
    }
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> found =
        Files.walk(path, recursive ? Integer.MAX_VALUE : 1, FileVisitOption.FOLLOW_LINKS)) {
      return found
          .filter(Files::isRegularFile)
          .filter(file -> MANIFEST.matcher(String.valueOf(file.getFileName())).matches())
          .sorted()
          .toList();
    }
  }
}
