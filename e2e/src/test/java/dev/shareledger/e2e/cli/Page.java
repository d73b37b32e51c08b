package dev.shareledger.e2e.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A page of the manual, whose {@code sh} blocks are run by bash in one folder, as a reader would.
 */
public final class Page {
  private static final Pattern PART =
      Pattern.compile("(?ms)^#+ ([^\\n]+)$|^```(\\w*)\\n(.*?)^```$");
  private static final Pattern CLI_JARS =
      Pattern.compile(
          ".*(/classes|/(picocli|jspecify|snakeyaml|jackson-[a-z]+|shareledger-[a-z]+)-[^/]+jar)");

  private final Map<String, String> unread = new LinkedHashMap<>();
  private final Cli cli;
  private final Path folder;

  /** The file is below {@code docs}. Commands get the environment that {@code cli} has by then. */
  public Page(String file, Cli cli, Path folder) throws IOException {
    this.cli = cli;
    this.folder = folder;
    String heading = "";
    for (Matcher part = PART.matcher(Files.readString(Cli.ROOT.resolve("docs").resolve(file)));
        part.find(); ) {
      if (part.group(1) != null) {
        heading = part.group(1);
      } else if (part.group(2).equals("sh")) {
        unread.merge(heading, part.group(3), String::concat);
      }
    }
    Path launcher = folder.resolve("shareledger");
    Files.writeString(
        launcher,
        "#!/bin/sh\nexec '%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -cp '%s' %s \"$@\"\n"
            .formatted(
                System.getProperty("java.home"),
                classPath(),
                dev.shareledger.cli.Main.class.getName()));
    assertThat(launcher.toFile().setExecutable(true)).isTrue();
  }

  private static String classPath() {
    return Stream.of(System.getProperty("java.class.path").split(java.io.File.pathSeparator))
        .filter(CLI_JARS.asMatchPredicate())
        .collect(Collectors.joining(java.io.File.pathSeparator));
  }

  /** Runs the blocks under a heading until a command fails. Variables last to the next call. */
  public Cli.Outcome run(String heading) throws IOException, InterruptedException {
    assertThat(unread).containsKey(heading);
    return shell(unread.remove(heading));
  }

  /** The output of blocks that must succeed. */
  public String out(String heading) throws IOException, InterruptedException {
    Cli.Outcome outcome = run(heading);
    assertThat(outcome.exitCode()).as("%s: %s", heading, outcome).isZero();
    return outcome.out();
  }

  /** The blocks under a heading, for steps that the test must take in its own way. */
  public String take(String heading) {
    assertThat(unread).containsKey(heading);
    return unread.remove(heading);
  }

  /** The headings whose commands have not been run. */
  public Set<String> unread() {
    return unread.keySet();
  }

  /** Runs commands that are not on the page. */
  public Cli.Outcome shell(String script) throws IOException, InterruptedException {
    String remember =
        """
        [ ! -f .variables ] || . ./.variables
        trap 'export -p | grep -v "^declare -x \\(SHARELEDGER_\\|PG\\)" > .variables' EXIT
        set -aeo pipefail
        """;
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-c", remember + script)
            .directory(folder.toFile())
            .redirectInput(new java.io.File("/dev/null"))
            .redirectOutput(folder.resolve(".out").toFile())
            .redirectError(folder.resolve(".err").toFile());
    bash.environment().putAll(cli.environment());
    bash.environment().merge("PATH", folder.toString(), (old, own) -> own + ":" + old);
    Process process = bash.start();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
    return new Cli.Outcome(
        process.waitFor(),
        Files.readString(folder.resolve(".out")),
        Files.readString(folder.resolve(".err")));
  }
}
