package dev.shareledger.manifests;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource({
    "a, true, true", "0, true, true", "a--b, true, true", "a.b-c.0, false, true",
    "'', false, false", "-a, false, false", "a-, false, false", "A, false, false",
    "a_b, false, false", "é, false, false", "a., false, false", ".a, false, false",
    "a..b, false, false", "a-.b, false, false", "a/b, false, false"
  })
  void followRfc1123(String text, boolean label, boolean subdomain) {
    assertThat(List.of(Names.isDnsLabel(text), Names.isDnsSubdomain(text)))
        .containsExactly(label, subdomain);
  }
}
