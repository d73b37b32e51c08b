package dev.shareledger.ledger.verify;

import static dev.shareledger.ledger.verify.TestLog.faults;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Grants that no sound allocator makes, planted in a signed log. */
class CounterAccountsTest {
  private final TestLog log = new TestLog();

  private static List<CounterSet> card(String memory) {
    return List.of(new CounterSet("card", Map.of("memory", Quantity.parse(memory))));
  }

  private static Device part(String name, String draws) {
    return new Device(
        name,
        Map.of(),
        TestLog.gpu(name, "9", true).capacity(),
        true,
        List.of(),
        card(draws),
        null,
        false,
        null,
        Map.of());
  }

  private void counters(String memory) {
    log.add(
        new ObjectApplied<>(
            "counters",
            new ResourceSlice(
                "counters",
                Map.of(),
                TestLog.DRIVER,
                new ResourceSlice.Pool("pool", 1, 2),
                null,
                List.of(),
                null,
                true,
                card(memory))));
  }

  private void grant(String claim, String device) {
    log.grant(claim, device, "1", true);
  }

  @BeforeEach
  void publish() {
    counters("40Gi");
    log.slice("parts", 1, part("all", "40Gi"), part("left", "20Gi"), part("right", "20Gi"));
  }

  @Test
  void aDevicePaysOnceAndItsSiblingsCannotHaveTheSame() {
    grant("a", "left");
    grant("b", "left");
    grant("c", "right");
    assertThat(faults(log.verify())).isEmpty();

    grant("d", "all");
    assertThat(log.verify().faults())
        .map(Fault::toString)
        .containsExactly(
            "position 6: Overgranted. share:d (decided) was given gpu.example.com/pool/all, which brought the counter card/memory to 80Gi of 40Gi.");
  }

  @Test
  void theLastReleaseGivesTheCountersBack() {
    grant("a", "left");
    grant("b", "left");
    log.release("a", "left", true);
    grant("early", "all");
    log.release("early", "all", true).release("b", "left", true);
    grant("c", "all");
    assertThat(faults(log.verify())).containsExactly("Overgranted 6");
  }

  @Test
  void shrinkingIsNoViolationButAFurtherShareIs() {
    grant("a", "left");
    counters("10Gi");
    grant("b", "left");
    assertThat(faults(log.verify())).containsExactly("Overgranted 5");
  }

  @Test
  void aHeldDeviceTakesWhatItDidThoughItsSliceSaysLessOrDropsIt() {
    grant("a", "all");
    log.slice("parts", 1, part("all", "1Gi"), part("left", "20Gi"));
    grant("b", "left");
    log.release("b", "left", true).slice("parts", 1, part("left", "20Gi"));
    grant("c", "left");
    log.release("c", "left", true).release("a", "all", true);
    grant("d", "left");
    assertThat(faults(log.verify())).containsExactly("Overgranted 5", "Overgranted 8");
  }

  @Test
  void aHeldDeviceTakesWhatItsSliceComesToSay() {
    log.slice("parts", 1, TestLog.gpu("all", "9", true), part("left", "20Gi"));
    grant("a", "all");
    log.slice("parts", 1, part("all", "40Gi"), part("left", "20Gi"));
    grant("b", "left");
    assertThat(faults(log.verify())).containsExactly("Overgranted 6");
  }

  @Test
  void aCounterMustExist() {
    log.add(new ObjectDeleted<>("counters", TestLog.sliceOf("counters", 1)));
    grant("a", "left");
    assertThat(log.verify().faults())
        .singleElement()
        .asString()
        .endsWith("whose pool had no counter named card/memory.");
  }

  @Test
  void anAdoptedExcessIsReportedApartButTakesUpTheCounter() {
    grant("a", "left");
    log.add(TestLog.grantOf("b", "all", "1", true, Charging.Basis.ADOPTED));
    assertThat(faults(log.verify())).isEmpty();
    assertThat(log.verify().capacity().foreign().first())
        .map(TestLog::brief)
        .containsExactly("Overgranted 4");

    grant("c", "right");
    assertThat(faults(log.verify())).containsExactly("Overgranted 5");
  }

  @Test
  void adminAccessIsNoGrantUnlessItIsCharged() {
    ShareAllocated charged = TestLog.grantOf("admin", "all", "1", true, Charging.Basis.DECIDED);
    List<Share> admin =
        List.of(
            new Share(
                "admin",
                "gpu",
                "gpu",
                TestLog.DRIVER,
                "pool",
                "all",
                null,
                true,
                Map.of(),
                Map.of("memory", Quantity.ONE),
                1,
                1,
                true,
                card("40Gi"),
                null));
    grant("a", "left");
    log.add(new ShareAllocated(charged.claim(), "node", admin, Charge.of(admin), charged.basis()));
    grant("b", "right");
    assertThat(log.verify().capacity().decided()).isEqualTo(new Verdict.Grants(2, 0, List.of()));

    log.add(new ShareAllocated(charged.claim(), "node", admin, charged.charges(), charged.basis()));
    assertThat(faults(log.verify())).containsExactly("Overgranted 6");
  }
}
