package dev.shareledger.domain.quantity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantityTest {
  @ParameterizedTest
  @CsvSource({
    "5, 5, 5",
    "5., 5, 5",
    ".5, 0.5, 500m",
    "+5.25, 5.25, 5250m",
    "-1.5, -1.5, -1500m",
    "1000, 1000, 1k",
    "1001, 1001, 1001",
    "100u, 0.0001, 100u",
    "1E, 1e18, 1E",
    "1000E, 1e21, 1e21",
    "1.5Gi, 1610612736, 1536Mi",
    "1024Mi, 1073741824, 1Gi",
    "-2048Ki, -2097152, -2Mi",
    "0.5Ki, 512, 512",
    "1.5Ki, 1536, 1536",
    "1.0001Ki, 1024.1024, 1024102400u",
    ".001e12, 1e9, 1e9",
    "1E-2, 0.01, 10e-3",
    "12e+1, 120, 120",
    "0Gi, 0, 0",
    "-0, 0, 0",
    "0e9999, 0, 0",
    "0.1n, 1e-9, 1n",
    "-0.1n, -1e-9, -1n",
    "1e-9999, 1e-9, 1e-9",
    "7Ei, 8070450532247928832, 7Ei",
    "8Ei, 9223372036854775807, 9223372036854775807",
    "-9Ei, -9223372036854775807, -9223372036854775807"
  })
  void readsTheExactValueAndPrintsItCanonically(String text, BigDecimal value, String canonical) {
    assertThat(Quantity.parse(text).value()).isEqualByComparingTo(value);
    assertThat(Quantity.parse(text)).hasToString(canonical);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "", " ", ".", "-", "Gi", "1e", "1e1.5", "1e3k", "1mi", "1,5", "0x10", "1_000", "NaN", "1\n",
        "--1", "１", "1e99999", "1.2.3Gi", "..Gi"
      })
  void refusesWhatIsNoQuantity(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantity.parse(text))
        .withMessageStartingWith("\"" + text + "\" is not a quantity; write a number with");
  }

  @ParameterizedTest
  @CsvSource({
    "10GB, 10G (powers of 1000) or 10Gi (powers of 1024)",
    "1K, 1k (powers of 1000) or 1Ki (powers of 1024)",
    "10 Gi, 10Gi",
    "1.5GiB, 1.5Gi",
    "2gi, 2Gi"
  })
  void saysWhatWasProbablyMeant(String text, String hint) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantity.parse(text))
        .withMessageEndingWith("; write " + hint);
  }

  @Test
  void limitsInputButReadsBackLargerSums() {
    Quantity largest = Quantity.parse("9".repeat(40) + ".999999999");
    Quantity sum = largest.plus(largest);

    assertThat(Quantity.parseStored(sum.toString())).isEqualTo(sum);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantity.parse("1e40"))
        .withMessageContaining("too large");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Quantity.parse("0".repeat(65)))
        .withMessageContaining("at most 64 characters");
  }

  @Test
  void comparesValuesAndNotText() {
    assertThat(Quantity.parse("1Gi"))
        .isEqualTo(Quantity.parse("1073741824000m"))
        .hasSameHashCodeAs(Quantity.parse("1073741824000m"))
        .isGreaterThan(Quantity.parse("1G"));
    assertThat(Quantity.parse("1k")).hasSameHashCodeAs(Quantity.of(1000));
  }

  @Test
  void addsExactlyAndDoesNotSaturate() {
    assertThat(Quantity.parse("0.1").plus(Quantity.parse("0.2"))).hasToString("300m");
    assertThat(Quantity.ZERO.plus(Quantity.parse("10Gi"))).hasToString("10Gi");
    assertThat(Quantity.parse("7Ei").plus(Quantity.parse("7Ei")))
        .hasToString("16140901064495857664");
  }

  @Test
  void everyValueSurvivesItsText() {
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < 5_000; i++) {
      Quantity one = draw(random);
      Quantity other = draw(random);
      for (Quantity value : List.of(one, one.plus(other), one.minus(other))) {
        assertThat(Quantity.parseStored(value.toString()))
            .isEqualTo(value)
            .hasSameHashCodeAs(value);
      }
      assertThat(one.plus(other).minus(other)).isEqualTo(one);
    }
  }

  private static Quantity draw(SplittableRandom random) {
    List<String> suffixes = List.of("", "n", "m", "k", "G", "E", "Ki", "Gi", "Ei", "e-7", "e20");
    BigDecimal number =
        BigDecimal.valueOf(random.nextLong() >> random.nextInt(10, 64), random.nextInt(4));
    return Quantity.parse(number.toPlainString() + suffixes.get(random.nextInt(suffixes.size())));
  }
}
