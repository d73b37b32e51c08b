package dev.shareledger.audit.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.quantity.Quantity;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({
    "70%,4000Gi,2800Gi",
    "70,4000Gi,2800Gi",
    "0.7,4000Gi,2800Gi",
    "100,7,7",
    "1%,7,70m",
    "0.5%,1k,5",
    "33,40Gi,14173392076"
  })
  void isAPartOfTheTotal(String target, String total, String part) {
    assertThat(Target.parse(target).of(Quantity.parse(total))).hasToString(part);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1.0", "0", "0%", "101", "-5", "7e1", "70,5", "most"})
  void oneThatIsAmbiguousOrOutOfRangeIsRefused(String target) {
    org.assertj.core.api.Assertions.assertThatThrownBy(() -> Target.parse(target))
        .hasMessageStartingWith("target: \"" + target + "\"");
  }
}
