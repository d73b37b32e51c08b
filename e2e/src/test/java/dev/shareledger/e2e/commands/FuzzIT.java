package dev.shareledger.e2e.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.openapi.Described;
import dev.shareledger.e2e.openapi.ExampleCluster;
import dev.shareledger.e2e.openapi.Operation;
import dev.shareledger.e2e.support.Api;
import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Manifests;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damages good input in seeded ways. Each parser must take it or refuse it in words. {@code
 * -Dcases=N} tries more.
 */
@Timeout(value = 30, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FuzzIT {
  private static final int CASES = Integer.getInteger("cases", 200);
  private static final List<String> PIECES =
      List.of(
          "",
          "0",
          "-1",
          "9".repeat(19),
          "9".repeat(400),
          "e",
          "e999999999",
          "E-999999999",
          ".",
          "Ei",
          "\0",
          "\n",
          "\r",
          " ",
          "\"",
          "\\",
          "{",
          "}",
          "[",
          "]",
          "null",
          "[]",
          "{}",
          ":",
          ",",
          "é",
          "\ud83d\ude80",
          "\\ud800",
          "\\u0000",
          "=",
          "%",
          "|",
          "/",
          "~",
          "&a",
          "*a",
          "!!x",
          "\u2014");
  private static final ExampleCluster CLUSTER = new ExampleCluster();
  private static final Api ADMIN = TestLedger.shared().admin();

  private final Random random = new Random(Long.getLong("seed", 1));

  private String damaged(String good) {
    StringBuilder text = new StringBuilder(good);
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int from = random.nextInt(text.length() + 1);
      int to =
          Math.min(
              text.length(),
              from + (random.nextInt(8) == 0 ? random.nextInt(200) : random.nextInt(3)));
      text.replace(
          from,
          to,
          random.nextInt(6) == 0
              ? text.substring(from, to).repeat(2)
              : PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }

  @Test
  void aQuantityIsRefusedOrPrintsAsItsValue() {
    int taken = 0;
    for (int each = 0; each < 100 * CASES; each++) {
      String text = damaged(List.of("80Gi", "1.5e3", "250m", "-.5k", "8Ei").get(each % 5));
      Quantity quantity;
      try {
        quantity = Quantity.parse(text);
      } catch (IllegalArgumentException refused) {
        continue;
      }
      taken++;
      assertThat(Quantity.parseStored(quantity.toString()).value())
          .as(text)
          .isEqualByComparingTo(quantity.value());
    }
    assertThat(taken).isPositive();
  }

  @Test
  void aCheckpointIsRefusedOrRead() {
    String note =
        ADMIN.get("/v1/audit/clusters/" + CLUSTER.name() + "/checkpoint?atLeast=0").text();
    assertThat(SignedCheckpoint.parse(note)).hasToString(note);
    for (int each = 0; each < 50 * CASES; each++) {
      String text = damaged(note);
      assertThat(catchThrowable(() -> SignedCheckpoint.parse(text)))
          .as(text)
          .satisfiesAnyOf(
              thrown -> assertThat(thrown).isNull(),
              thrown -> assertThat(thrown).isInstanceOf(IllegalArgumentException.class));
    }
  }

  @Test
  void aDamagedExportNeverPassesAndNeverCrashesItsReaders(@TempDir Path folder) throws IOException {
    Cli cli = new Cli(folder, TestLedger.shared(), CLUSTER.name());
    Path export = folder.resolve("export");
    cli.out("export --with-checkpoint " + export);
    String verify =
        "verify --export %1$s --checkpoint %1$s.checkpoint --key %1$s.keys".formatted(export);
    cli.out(verify);
    String good = Files.readString(export);
    for (int each = 0; each < CASES / 2; each++) {
      String text = damaged(good);
      Files.write(export, text.getBytes(UTF_8));
      Cli.Outcome verified = cli.run(verify);
      assertThat(verified.err() + cli.run("replay --export " + export).err())
          .doesNotContain("\tat ");
      boolean same =
          text.lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty())
              .toList()
              .equals(good.lines().toList());
      assertThat(verified.exitCode() != 0 || same).as("case %d passes", each).isTrue();
    }
  }

  @Test
  void noCursorGivesAnInternalError() {
    for (int claim = 0; claim < 2; claim++) {
      new Cluster(ADMIN, CLUSTER.name()).allocate("ml", Manifests.claim("more-" + claim, "5Gi"));
    }
    int lists = 0;
    for (Operation list :
        Described.operations().stream().filter(each -> each.takes("cursor")).toList()) {
      String next = CLUSTER.send(ADMIN, list, "limit=1").json().path("next").asString("");
      lists += next.isEmpty() ? 0 : 1;
      for (int each = 0; !next.isEmpty() && each < CASES / 4; each++) {
        String cursor =
            each % 3 == 0
                ? damaged(next)
                : Stream.of(next.split("\\."))
                    .map(part -> random.nextBoolean() ? part : within(part))
                    .collect(Collectors.joining("."));
        assertThat(CLUSTER.send(ADMIN, list, "cursor=" + URLEncoder.encode(cursor, UTF_8)).status())
            .as("%s %s", list, cursor)
            .isNotEqualTo(500);
      }
    }
    assertThat(lists).isGreaterThan(3);
  }

  /** Damages what a cursor says, and not only its encoding. */
  private String within(String base64) {
    try {
      return Base64.getUrlEncoder()
          .withoutPadding()
          .encodeToString(
              damaged(new String(Base64.getUrlDecoder().decode(base64), UTF_8)).getBytes(UTF_8));
    } catch (IllegalArgumentException notBase64) {
      return damaged(base64);
    }
  }

  @Test
  void noBodyGivesAnInternalError() {
    for (Operation command :
        Described.operations().stream()
            .filter(each -> each.takes("dryRun") && each.exampleBody() != null)
            .toList()) {
      for (int each = 0; each < CASES / 4; each++) {
        String body = damaged(command.exampleBody());
        assertThat(
                ADMIN.send(command.method(), CLUSTER.path(command) + "?dryRun=true", body).status())
            .as("%s %s", command, body)
            .isLessThan(500);
      }
    }
  }
}
