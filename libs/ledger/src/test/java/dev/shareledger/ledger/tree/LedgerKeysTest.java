package dev.shareledger.ledger.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.ledger.tree.LedgerKeys.Purpose;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class LedgerKeysTest {
  private static final String OLD = "o".repeat(32);
  private static final String NEW = "n".repeat(32);
  private static final byte[] CONTENT = {1, 2, 3};
  private static final LedgerKeys KEYS = new LedgerKeys(OLD, List.of());

  private static byte[] signed(LedgerKeys keys) {
    return keys.sign(Purpose.HEAD, "prod", "origin", 7, CONTENT);
  }

  private static boolean accepts(LedgerKeys keys, byte[] mac) {
    return keys.accepts(mac, Purpose.HEAD, "prod", "origin", 7, CONTENT);
  }

  // Stored head rows depend on this. The value is from Python's hmac module.
  @Test
  void theMacStaysAsItWasFirstReleased() {
    assertThat(signed(KEYS))
        .asHexString()
        .isEqualToIgnoringCase("1fd03bcf35d274a4ead634f3ae3c1d6b3c2012b04623ff11b53edcbd7419db34");
  }

  @Test
  void aMacHoldsOnlyForWhatWasSigned() {
    byte[] mac = signed(KEYS);

    assertThat(accepts(KEYS, mac)).isTrue();
    assertThat(
            List.of(
                KEYS.accepts(mac, Purpose.SNAPSHOT, "prod", "origin", 7, CONTENT),
                KEYS.accepts(mac, Purpose.HEAD, "test", "origin", 7, CONTENT),
                KEYS.accepts(mac, Purpose.HEAD, "prod", "other", 7, CONTENT),
                KEYS.accepts(mac, Purpose.HEAD, "pro", "dorigin", 7, CONTENT),
                KEYS.accepts(mac, Purpose.HEAD, "prod", "origin", 8, CONTENT),
                KEYS.accepts(mac, Purpose.HEAD, "prod", "origin", 7, new byte[] {1, 2}),
                accepts(KEYS, Arrays.copyOf(mac, 31)),
                accepts(KEYS, new byte[0])))
        .containsOnly(false);
  }

  @Test
  void aRotationSignsWithTheNewKeyAndAcceptsTheOldUntilItIsDropped() {
    LedgerKeys during = new LedgerKeys(NEW, List.of(OLD));
    LedgerKeys after = new LedgerKeys(NEW, List.of());

    assertThat(accepts(during, signed(KEYS))).isTrue();
    assertThat(accepts(after, signed(during))).isTrue();
    assertThat(accepts(after, signed(KEYS))).isFalse();
    assertThat(accepts(KEYS, signed(during))).isFalse();
  }

  @Test
  void aShortKeyIsRefusedWithoutBeingShown() {
    String message = "a ledger key needs at least 32 characters, not 31";

    assertThatThrownBy(() -> new LedgerKeys(NEW.substring(1), List.of())).hasMessage(message);
    assertThatThrownBy(() -> new LedgerKeys(NEW, List.of(OLD.substring(1)))).hasMessage(message);
  }
}
