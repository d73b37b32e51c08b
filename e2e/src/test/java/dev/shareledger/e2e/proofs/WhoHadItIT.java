package dev.shareledger.e2e.proofs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.cli.Page;
import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/who-had-it.md, on a ledger that was running in March 2026. */
class WhoHadItIT {
  /** The ledger's clock, which the test sets. */
  static class Calendar extends Clock {
    volatile Instant now = Instant.parse("2026-03-01T08:00:00Z");

    @Override
    public Instant instant() {
      return now;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return Clock.fixed(now, zone);
    }
  }

  @TempDir Path folder;

  @Test
  void theAnswerIsProvedAndAnEditIsCaught() throws Exception {
    try (TestLedger ledger =
        TestLedger.start(Map.of("spring.main.sources", Calendar.class.getName()))) {
      Cli cli = new Cli(folder, ledger, ledger.admin().newCluster());
      long training = live(cli, ledger.context().getBean(Calendar.class));
      cli.signIn("--role auditor");
      Files.writeString(folder.resolve("ledger.key"), cli.out("key"));
      Files.writeString(folder.resolve("saved.checkpoint"), cli.out("checkpoint"));

      Page page = new Page("who-had-it.md", cli, folder);
      holdersAreListed(page.out("Who"));
      String word = page.take("On whose word");
      Cli.Outcome proved = page.shell(word);
      assertThat(proved.exitCode()).as("%s", proved).isZero();
      assertThat(general(Files.readString(Cli.ROOT.resolve("docs/who-had-it.md"))))
          .contains("```\n" + general(proved.out()) + "```");
      String edited = page.take("Has anyone edited it");
      Cli.Outcome sound = page.shell(edited);
      assertThat(sound.exitCode()).as("%s", sound).isZero();
      holdersAreListed(sound.out());
      assertThat(page.unread()).isEmpty();

      Tables.of(ledger.database(), cli.cluster())
          .editEvent(training, "\"actor\":\"portal\"", "\"actor\":\"ci\"");
      for (String steps : List.of(word, edited)) {
        Cli.Outcome caught = page.shell(steps);
        assertThat(caught.exitCode()).as("%s", caught).isEqualTo(1);
        assertThat(caught.err()).containsIgnoringCase("position " + training);
        assertThat(caught.out()).doesNotContain("research/training", "Proved", "Verified");
      }
    }
  }

  /** Three days of one cluster. Returns the position of the grant that is made on 3 March. */
  private static long live(Cli cli, Calendar calendar) {
    cli.out("apply -f examples/fleet.yaml");
    cli.signIn("--role platform --namespace * --subject portal");
    calendar.now = Instant.parse("2026-03-02T09:00:00Z");
    allocate(cli, "ml", "day-before", "GPU-a0", "");
    allocate(cli, "ml", "notebook", "GPU-a0", " --on-behalf-of ml-team");
    calendar.now = Instant.parse("2026-03-02T23:59:59Z");
    cli.out("release day-before -n ml");
    calendar.now = Instant.parse("2026-03-03T10:15:00Z");
    allocate(
        cli, "research", "training", "GPU-a0", " --on-behalf-of research-team --reference OPS-12");
    long training = cli.cluster().position();
    allocate(cli, "ml", "other-card", "GPU-a1", "");
    calendar.now = Instant.parse("2026-03-03T17:40:00Z");
    cli.out("release notebook -n ml --reason idle");
    calendar.now = Instant.parse("2026-03-04T00:00:01Z");
    allocate(cli, "ml", "day-after", "GPU-a0", "");
    cli.out("release training -n research");
    return training;
  }

  private static void allocate(Cli cli, String tenant, String claim, String uuid, String flags) {
    cli.out(
        "allocate " + claim + " -n " + tenant + " --class gpu --capacity memory=20Gi" + flags,
        "--selector",
        "device.attributes['gpu.example.com'].uuid == '" + uuid + "'");
  }

  private static void holdersAreListed(String table) {
    assertThat(table)
        .contains("notebook", "training")
        .doesNotContain("day-before", "day-after", "other-card");
  }

  /** Without the ids that differ from run to run. */
  private static String general(String text) {
    return text.replaceAll("share [-0-9a-f.]+", "share ID")
        .replaceAll("checkpoint of \\S+", "checkpoint")
        .replaceAll("key \\p{XDigit}{8}", "key");
  }
}
