package dev.shareledger.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verbs, by the page that describes them. */
class ManualIT {
  @Test
  void theExampleShowsWhatThePageSays(@TempDir Path folder) throws Exception {
    Cli cli = new Cli(folder);
    Page page = new Page("capacity.md", cli, folder);
    String manual = Files.readString(Cli.ROOT.resolve("docs/capacity.md"));
    page.out("An example");

    assertThat(manual).contains("```\n" + page.out("Capacity") + "```");
    assertThat(page.out("Usage").replaceAll(" +", " ").replaceAll("0\\.\\d+", "N"))
        .isEqualTo(
            """
        TENANT CLASS DEVICE-HOURS MEMORY-HOURS
        ml demo N NGi
        research demo N NGi
        (capacity) - N NGi
        (used) - N NGi
        (idle) - N NGi
        (overcommitted) - 0 0Gi
        """);
    assertThat(Files.readString(folder.resolve("usage.csv")))
        .startsWith((char) 0xFEFF + "from,to,line,")
        .contains(",usage,\"ml\",\"train\",,\"memory\",Gi,0.");
    String finding = page.out("Findings").lines().reduce("", (one, last) -> last);
    assertThat(manual.replaceAll(" +", " "))
        .contains(finding.replaceAll(" +", " ").replaceFirst(" \\w+s ", " 2s "));
    assertThat(page.unread()).isEmpty();

    assertThat(cli.json("usage --group-by claim --claim ml/train").propertyNames())
        .containsExactly("from", "to", "groupBy", "items");
    assertThat(cli.rows("findings -o name"))
        .containsExactly("Overcommit/demo.example.com/demo/gpu-0/memory");
    assertThat(cli.rows("capacity -o wide --no-headers"))
        .containsExactly(
            "demo demo.example.com demo gpu-0 true capacity 2 memory 12Gi 15Gi 0 0 0 0");
    assertThat(cli.run("usage --group-by colour").err())
        .contains("\"colour\" is not one of tenant, class");
  }
}
