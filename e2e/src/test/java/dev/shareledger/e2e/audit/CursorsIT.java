package dev.shareledger.e2e.audit;

import static dev.shareledger.e2e.support.Cluster.expectProblem;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.e2e.support.Cluster;
import dev.shareledger.e2e.support.Reply;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cursors that have the right form, but that no page ever gave. */
class CursorsIT {
  private static final String MOST = "999999999999999999";
  private static final String USAGE = "usage/";

  @ParameterizedTest
  @CsvSource({
    "/events?from=1h, events MOST",
    "/shares?at=now, shares MOST.999999999",
    "/shares?from=1h&to=now, shares 0.0",
    "/diff?from=1h, diff device a b c",
    "/diff?to=now, diff share MOST.999999999",
    "/findings?at=now, findings MOST a b",
    "/capacity?groupBy=tenant&at=now, capacity/tenant a",
    "/capacity?groupBy=device&at=now, capacity/device a b c d",
    "/usage?to=now, usage/MOST 9999-12-31T23:59:59Z|a",
    "/usage?to=now, usage/0 0000-01-01T00:00:00Z|a",
  })
  void extremesAreAnsweredAndAFirstPageInTheFutureIsRefused(String path, String key) {
    for (String anchor : List.of("", ".1.1.1", ".0." + MOST + ".0")) {
      Reply reply = page(path, key.replace("MOST", MOST), anchor);
      assertThat(reply.status()).as("%s", reply).isEqualTo(200);
    }
    refused(page(path, key.replace("MOST", MOST), ".99999999999999999.0.0"));
  }

  @Test
  void aUsageCursorThatEndsBeforeItsWindowIsRefused() {
    refused(page("/usage?from=now", "usage/0 2020-01-01T00:00:00Z|a", ""));
  }

  private static void refused(Reply reply) {
    assertThat(expectProblem(422, "Invalid", reply).at("/errors/0/field").asString())
        .isEqualTo("cursor");
  }

  private static Reply page(String path, String key, String anchor) {
    Cluster cluster = RandomHistory.shared().cluster();
    String text = key;
    if (key.startsWith(USAGE)) {
      // This list's name depends on its grouping.
      String real =
          cluster
              .query("/usage?limit=1&atLeast=" + cluster.position())
              .json()
              .get("next")
              .asString();
      String decoded =
          new String(Base64.getUrlDecoder().decode(real.substring(0, real.indexOf('.'))), UTF_8);
      text = key.replace(USAGE, decoded.substring(0, decoded.indexOf(' ') + 1));
    }
    return cluster.query(
        path
            + "&cursor="
            + Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8))
            + anchor);
  }
}
