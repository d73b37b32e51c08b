package dev.shareledger.domain.device;

import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.oneOf;
import static dev.shareledger.domain.fixture.Fleet.range;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An empty cell is an amount that is not given, or a request that no size covers. */
class CapacityTest {
  @ParameterizedTest
  @CsvSource({
    "5Gi, 5Gi, 20Gi, 7Gi, 10Gi",
    "5Gi, 5Gi, 20Gi, 10Gi, 10Gi",
    "5Gi, 5Gi, 20Gi, 0, 5Gi",
    "5Gi, 5Gi, 20Gi, 20Gi, 20Gi",
    "5Gi, 5Gi, 20Gi, 21Gi,",
    "3Gi, 4Gi, , 8Gi, 11Gi",
    "5Gi, , 20Gi, 7Gi, 7Gi",
    "5Gi, , 20Gi, 1, 5Gi",
    "0.5, 0.5, , 1.2, 1500m",
    "1G, 1G, , 1Gi, 2G",
    "0, 2, , 0, 0"
  })
  void aRangeRoundsUpToItsGrid(String min, String step, String max, String asked, String charged) {
    Capacity capacity = new Capacity(amount("40Gi"), range(min, min, step, max));

    assertThat(capacity.charge(amount(asked))).isEqualTo(amount(charged));
  }

  @ParameterizedTest
  @CsvSource({", 1Gi", "0, 1Gi", "1Gi, 1Gi", "1025Mi, 4Gi", "8Gi, 8Gi", "9Gi,"})
  void aListGivesItsSmallestEntryThatCovers(String asked, String charged) {
    Capacity capacity = new Capacity(amount("40Gi"), oneOf("1Gi", "4Gi", "8Gi"));

    assertThat(capacity.charge(amount(asked))).isEqualTo(amount(charged));
  }

  @Test
  void whatIsNotRequestedIsChargedTheDefaultOrElseAll() {
    Quantity total = amount("40Gi");
    Capacity withDefault = new Capacity(total, new RequestPolicy(amount("2Gi"), List.of(), null));

    assertThat(withDefault.charge(null)).isEqualTo(amount("2Gi"));
    assertThat(withDefault.charge(amount("1Gi"))).isEqualTo(amount("1Gi"));
    assertThat(new Capacity(total, null).charge(null)).isEqualTo(total);
    assertThat(new Capacity(total, new RequestPolicy(null, List.of(), null)).charge(null))
        .isEqualTo(total);
  }
}
