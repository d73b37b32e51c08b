package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.fixture.FakeSelectors;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.share.EndCause;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EvictionTest {
  private final Lives lives = new Lives().watch("n1");

  private static DeviceTaintRule rule(String name, String effect, Instant added) {
    return new DeviceTaintRule(
        name,
        Map.of(),
        new DeviceTaintRule.Selector(Fleet.GPU, "n1", null, null, List.of()),
        new Taint(name, null, effect, added));
  }

  private static Toleration toleration(String effect, Long seconds) {
    return new Toleration(null, true, null, effect, seconds);
  }

  private void grant(String name, Toleration... tolerations) {
    TestCluster.claimOf(
        lives.cluster.ask(
            name,
            Fleet.claim(Fleet.tolerating(Fleet.gpu("memory=1"), tolerations)),
            Terms.now("n1")));
  }

  private List<String> standing() {
    return lives.cluster.state().claims().all().stream()
        .filter(Claim::stands)
        .map(Claim::name)
        .toList();
  }

  @Test
  void eachClaimGoesAfterItsShortestTolerationThatNamesTheEffect() {
    grant("none");
    grant("vague", toleration(null, null));
    grant("negative", toleration("NoExecute", -5L));
    grant("short", toleration("NoExecute", 500L), toleration("NoExecute", 100L));
    grant("forever", toleration("NoExecute", 100L), toleration("NoExecute", null));

    lives.cluster.apply(rule("hot", "NoExecute", null));
    assertThat(standing()).containsExactly("forever", "short");
    lives.cluster.restart();
    lives.pass(100);

    assertThat(standing()).containsExactly("forever");
    assertThat(lives.ended("short").course().ending().detail())
        .endsWith("the taint hot:NoExecute, from rule hot.");
    assertThat(lives.charged("n1")).as("until the driver lets go").isEqualTo(5);
  }

  @Test
  void aTaintThatAShareWasGrantedUnderStaysTolerated() {
    lives.cluster.apply(rule("hot", "NoExecute", null));

    grant("vague", toleration(null, null));

    assertThat(standing()).containsExactly("vague");
  }

  @Test
  void removingTheTaintCancelsTheEviction() {
    grant("a", toleration("NoExecute", 100L));
    assertThat(lives.eventsOf(() -> lives.cluster.apply(rule("hot", "NoExecute", null))))
        .containsExactly("ObjectApplied", "EvictionSet");

    lives.cluster.delete(Kind.DEVICE_TAINT_RULE, "hot");
    lives.pass(1_000);

    assertThat(lives.cluster.find("a").course().eviction()).isNull();
  }

  @Test
  void applyingASliceAgainDoesNotPutItsTaintOff() {
    grant("a", toleration("NoExecute", 100L));
    ResourceSlice slice =
        Fleet.gpus("n1", Fleet.tainted(Fleet.shareable("gpu-0", "memory=40"), "hot", "NoExecute"));
    lives.cluster.apply(slice);

    lives.pass(90);
    assertThat(lives.eventsOf(() -> lives.cluster.apply(slice))).isEmpty();
    lives.pass(10);

    assertThat(lives.causeOf("a")).isEqualTo(EndCause.EVICTED);
  }

  @Test
  void theEffectNoneIsAPreviewAndChangingItStartsTheClock() {
    grant("a", toleration("NoExecute", 100L));
    grant("forever", toleration("NoExecute", null));
    lives.cluster.apply(rule("hot", "None", TestCluster.START));
    lives.pass(1_000);
    Instant now = lives.cluster.now();

    assertThat(
            new Evictions(lives.cluster.state(), new FakeSelectors(), "hot", now)
                .page("", 10)
                .items())
        .extracting(Evictions.Entry::key, entry -> entry.eviction().at(), Evictions.Entry::preview)
        .containsExactly(tuple("ml/a", now.plusSeconds(100), true));
    lives.cluster.apply(rule("hot", "NoExecute", TestCluster.START));
    assertThat(lives.cluster.find("a").course().eviction().at()).isEqualTo(now.plusSeconds(100));
  }
}
