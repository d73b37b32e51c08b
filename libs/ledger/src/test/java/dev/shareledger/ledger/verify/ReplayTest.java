package dev.shareledger.ledger.verify;

import static dev.shareledger.ledger.verify.TestLog.gpu;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.GrantsFrozen;
import dev.shareledger.domain.event.GrantsThawed;
import dev.shareledger.domain.freeze.Freeze;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReplayTest {
  private final TestLog log =
      new TestLog()
          .slice("a", 1, gpu("gpu", "40Gi", true))
          .grant("a", "gpu", "10Gi", true)
          .grant("b", "gpu", "5Gi", true)
          .release("a", "gpu", true)
          .add(new GrantsFrozen("ml"))
          .release("b", "gpu", true);

  private static Replay.Result replay(List<String> lines, Moment from, Moment to) {
    Replay replay = new Replay(from, to, holding -> true);
    for (int i = 0; i < lines.size(); i++) {
      replay.add(Line.read(lines.get(i).getBytes(UTF_8), i + 1));
    }
    return replay.result();
  }

  static Replay.Result at(List<String> lines, long position) {
    return replay(lines, Moment.at(position), Moment.at(position));
  }

  private static Moment second(int second) {
    return Moment.at(TestLog.START.plusSeconds(second));
  }

  private List<String> held(Moment from, Moment to) {
    return replay(log.lines(), from, to).holdings().stream()
        .map(held -> held.share().id() + " " + held.from().position() + "-" + held.to().position())
        .toList();
  }

  @Test
  void theStateIsThatOfTheMomentThoughLaterReleasesAreKnown() {
    Replay.Result result = at(log.lines(), 5);
    assertThat(result.state().freezes())
        .containsExactly(new Freeze("ml", TestLog.START.plusSeconds(300), 5));
    assertThat(result.state().devices().get(0).usage())
        .isEqualTo(new DeviceUsage(0, 1, Map.of("memory", Quantity.parse("5Gi")), Map.of()));
    assertThat(held(Moment.at(5), Moment.at(5))).containsExactly("b 3-6");
  }

  @Test
  void aWindowIncludesAGrantAtItsEndButNotAReleaseAtItsStart() {
    assertThat(held(second(0), second(179))).containsExactly("a 2-4");
    assertThat(held(second(0), second(180))).containsExactly("a 2-4", "b 3-6");
    assertThat(held(second(239), Moment.END)).containsExactly("a 2-4", "b 3-6");
    assertThat(held(second(240), Moment.END)).containsExactly("b 3-6");
    assertThat(held(second(-1), second(-1))).isEmpty();
  }

  @Test
  void aShareIdThatIsAdoptedAgainIsAnotherHolding() {
    log.add(TestLog.grantOf("a", "gpu", "1Gi", true, Charging.Basis.ADOPTED))
        .release("a", "gpu", true);

    assertThat(held(Moment.START, Moment.END)).containsExactly("a 2-4", "b 3-6", "a 7-8");
    assertThat(held(Moment.at(2), Moment.at(2))).containsExactly("a 2-4");
  }

  @Test
  void anEventThatWillNotReplayIsNamedAndTheStateBeforeItIsThere() {
    List<String> lines = log.release("b", "gpu", true).add(new GrantsThawed("ml")).lines();
    Replay.Result result = replay(lines, Moment.END, Moment.END);
    assertThat(result.state()).isNull();
    assertThat(result.fault())
        .hasToString(
            "position 7: WillNotReplay. The share.released of namespaces/ml/claims/b by admin at 2026-03-03T00:07:00Z does not follow from the events before it: cannot release claim ml/b: it is not allocated");
    assertThat(at(lines, 7).state()).isNull();
    assertThat(at(lines, 6).state().freezes()).hasSize(1);
  }

  @Test
  void noStateIsShownThatRestsOnAnAlteredEvent() {
    List<String> lines = log.lines();
    lines.set(3, lines.get(3).replace("5Gi", "6Gi"));
    assertThat(at(lines, 3).state()).isNull();
    assertThat(TestLog.brief(at(lines, 3).fault())).isEqualTo("Altered 3");
    assertThat(at(lines, 2).state()).isNotNull();
  }
}
