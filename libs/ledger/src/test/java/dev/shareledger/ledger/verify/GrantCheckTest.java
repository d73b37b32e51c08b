package dev.shareledger.ledger.verify;

import static dev.shareledger.ledger.verify.TestLog.faults;
import static dev.shareledger.ledger.verify.TestLog.gpu;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GrantCheckTest {
  private final TestLog log =
      new TestLog().slice("a", 1, gpu("shared", "40Gi", true), gpu("whole", "40Gi", false));

  private TestLog charge(Charge... charges) {
    ShareAllocated any = TestLog.grantOf("any", "shared", "1", true, Charging.Basis.DECIDED);
    return log.add(
        new ShareAllocated(any.claim(), "node", List.of(), List.of(charges), any.basis()));
  }

  private static Charge memory(String holder, String amount) {
    return new Charge(
        holder, "capacity:gpu.example.com:pool:shared:memory", Quantity.parse(amount));
  }

  @Test
  void aDeviceMayBeFilledToTheByteAndNoFurther() {
    log.grant("a", "shared", "30Gi", true).grant("b", "shared", "10Gi", true);
    assertThat(log.verify().capacity().decided()).isEqualTo(new Verdict.Grants(2, 0, List.of()));
    assertThat(log.grant("c", "shared", "1", true).verify().faults())
        .map(Fault::toString)
        .containsExactly(
            "position 4: Overgranted. share:c (decided) was given gpu.example.com/pool/shared, which brought its memory to 42949672961 of 40Gi.");
  }

  @Test
  void whatIsReleasedMayBeGrantedAgain() {
    log.grant("a", "shared", "40Gi", true)
        .release("a", "shared", true)
        .grant("b", "shared", "40Gi", true);
    log.grant("c", "whole", "40Gi", false)
        .release("c", "whole", false)
        .grant("d", "whole", "40Gi", false);
    assertThat(faults(log.verify())).isEmpty();
  }

  @Test
  void anExclusiveDeviceHasOneHolderEvenIfNoCapacityIsCharged() {
    assertThat(faults(log.grant("a", "whole", "0", false).grant("b", "whole", "0", false).verify()))
        .containsExactly("Overgranted 3");
  }

  @Test
  void aHolderFromBeforeADeviceChangedItsKindStillCounts() {
    log.grant("a", "whole", "0", false).grant("b", "shared", "1Gi", true);
    log.slice("a", 2, gpu("shared", "40Gi", false), gpu("whole", "40Gi", true));
    log.grant("c", "whole", "1Gi", true).grant("d", "shared", "1Gi", true);
    assertThat(faults(log.verify())).containsExactly("Overgranted 5", "Overgranted 6");
  }

  @Test
  void shrinkingIsNoViolationButAFurtherGrantThereIs() {
    log.grant("a", "shared", "20Gi", true)
        .grant("b", "shared", "15Gi", true)
        .slice("a", 2, gpu("shared", "10Gi", true));
    assertThat(faults(log.release("b", "shared", true).verify())).isEmpty();
    assertThat(faults(log.grant("c", "shared", "1Gi", true).verify()))
        .containsExactly("Overgranted 6");
  }

  @Test
  void onlyAPoolsNewestGenerationIsOnOffer() {
    log.slice("b", 2, gpu("new", "40Gi", true))
        .grant("a", "shared", "1Gi", true)
        .grant("b", "new", "1Gi", true);
    log.add(new ObjectDeleted<>("b", TestLog.sliceOf("b", 2)))
        .grant("c", "shared", "1Gi", true)
        .grant("d", "new", "1Gi", true);
    assertThat(faults(log.verify())).containsExactly("Overgranted 3", "Overgranted 7");
  }

  @Test
  void chargesAreAbsoluteAndThoseOfOneEventTakeEffectTogether() {
    charge(memory("a", "30Gi"));
    charge(memory("a", "40Gi"));
    charge(memory("b", "25Gi"), memory("a", "15Gi"));
    assertThat(faults(log.verify())).isEmpty();
    assertThat(faults(charge(memory("a", "16Gi")).verify())).containsExactly("Overgranted 5");
  }

  @Test
  void aNegativeChargeCannotMakeRoom() {
    assertThat(faults(charge(memory("a", "50Gi"), memory("b", "-10Gi")).verify()))
        .containsExactly("Overgranted 2");
  }

  @Test
  void aCapacityIsFoundUnderEitherSpellingAndMustExist() {
    log.slice(
        "a",
        2,
        new Device(
            "shared",
            Map.of(),
            Map.of("gpu.example.com/memory", new Capacity(Quantity.parse("2"), null)),
            true));
    charge(memory("a", "1"));
    charge(
        new Charge(
            "b",
            "capacity:gpu.example.com:pool:shared:gpu.example.com/memory",
            Quantity.parse("2")));
    charge(new Charge("c", "capacity:gpu.example.com:pool:shared:cores", Quantity.ONE));
    assertThat(faults(log.verify())).containsExactly("Overgranted 4", "Overgranted 5");
  }

  @Test
  void grantsMadeElsewhereAreReportedApartButTakeUpRoom() {
    log.add(TestLog.grantOf("a", "shared", "50Gi", true, Charging.Basis.OBSERVED));
    Verdict verdict = log.verify();
    assertThat(faults(verdict)).isEmpty();
    assertThat(verdict.capacity().foreign().first())
        .map(TestLog::brief)
        .containsExactly("Overgranted 2");
    assertThat(faults(log.grant("b", "shared", "1Gi", true).verify()))
        .containsExactly("Overgranted 3");
  }

  @Test
  void chargesOfUnknownKindsAreCounted() {
    assertThat(
            charge(new Charge("pod:a", "cpu:node", Quantity.ONE))
                .verify()
                .capacity()
                .unknownCharges())
        .isEqualTo(1);
  }
}
