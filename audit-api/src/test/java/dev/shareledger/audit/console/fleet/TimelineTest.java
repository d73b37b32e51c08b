package dev.shareledger.audit.console.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.ledger.format.LedgerJson;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TimelineTest {
  private static final Instant START = Instant.parse("2026-03-03T14:00:00Z");

  @Test
  void theSharesOfOneDeviceHaveOneRowUnderItsName() {
    assertThat(rows(share("gpu", "a", "dev-0"), share("gpu", "a", "dev-0")))
        .containsExactly("dev-0");
  }

  @Test
  void devicesOfOneNameInTwoPoolsHaveARowEach() {
    assertThat(
            rows(
                share("gpu", "a", "dev-0"), share("gpu", "b", "dev-0"), share("gpu", "b", "dev-1")))
        .containsExactly("a/dev-0", "b/dev-0", "dev-1");
  }

  @Test
  void devicesOfTwoDriversHaveARowEachAlthoughTheirPoolsHaveOneName() {
    assertThat(rows(share("gpu", "a", "dev-0"), share("nic", "a", "dev-0")))
        .containsExactly("gpu/a/dev-0", "nic/a/dev-0");
  }

  private static Set<String> rows(Doc... shares) {
    return Timeline.of(id -> "", List.of(shares), START, START.plusSeconds(60)).lanes().keySet();
  }

  private static Doc share(String driver, String pool, String device) {
    return new Doc(
        LedgerJson.MAPPER
            .createObjectNode()
            .put("driver", driver)
            .put("pool", pool)
            .put("device", device)
            .put("from", START.toString()));
  }
}
