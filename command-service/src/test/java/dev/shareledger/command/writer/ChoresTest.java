package dev.shareledger.command.writer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.command.aggregate.LiveCluster;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Context;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.command.Terms;
import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.manifests.Entry;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.cel.CelSelectors;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A claim waits, and a node with room for it has just been applied. */
class ChoresTest {
  private static final Instant START = Instant.parse("2026-03-03T00:00:00Z");
  private static final CelSelectors CEL = new CelSelectors();
  private static final ManifestReader READER = new ManifestReader(CEL);

  private final LiveCluster cluster = new LiveCluster("c");
  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final Chores.Break pause = new Chores.Break();
  private final List<Event> recorded = new ArrayList<>();

  @BeforeEach
  void queueAClaimAndMakeRoom() {
    String claim =
        "{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: {name: a}, spec: {devices: {requests: [{name: r, exactly: {deviceClassName: gpu}}]}}}";
    String fleet =
        """
        {apiVersion: v1, kind: Node, metadata: {name: n1}}
        ---
        {apiVersion: resource.k8s.io/v1, kind: DeviceClass, metadata: {name: gpu}, spec: {selectors: [{cel: {expression: "true"}}]}}
        ---
        {apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: s},
         spec: {driver: a.b, nodeName: n1, pool: {name: p, resourceSliceCount: 1}, devices: [{name: d}]}}
        """;
    Context context = shop(START, CEL).newContext();
    cluster.handle(new Command.CreateCluster(Precondition.NONE), context);
    cluster.handle(
        new Command.AllocateClaim(
            READER.readClaims(claim.getBytes(UTF_8), "ml", () -> "").claims().get(0),
            Precondition.NONE,
            new Terms(null, 0, true, null)),
        context);
    cluster.handle(
        new Command.ApplyObjects(
            READER.readObjects(fleet.getBytes(UTF_8), null).stream().map(Entry::manifest).toList(),
            Precondition.NONE),
        context);
  }

  private Workshop shop(Instant now, SelectorEngine selectors) {
    return new Workshop(
        null,
        selectors,
        null,
        Clock.fixed(now, ZoneOffset.UTC),
        new WriterMetrics(meters),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        System::nanoTime,
        () -> UUID.randomUUID().toString(),
        null);
  }

  /** On the state as a new tenure would load it. */
  private Chores chores(Instant now, SelectorEngine selectors) {
    LiveCluster loaded = new LiveCluster("c");
    loaded.restore(cluster.state().image());
    return new Chores(
        shop(now, selectors),
        pause,
        loaded,
        (chore, handled) -> handled.events().forEach(each -> recorded.add(each.data().event())));
  }

  @Test
  void aWriterThatStoppedBeforeItsChoresIsDueAtOnceAndItsSuccessorDoesThemEvenInATurnThatIsOver() {
    assertThat(cluster.state().dueAfterChange()).isEqualTo(START);
    Chores chores = chores(START, CEL);

    chores.run(System.nanoTime() - 1);

    assertThat(recorded).singleElement().isInstanceOf(ShareAllocated.class);
    assertThat(chores.dueAt()).isNull();
  }

  @Test
  void aChoreThatFailsLetsOtherCommandsGoOnUntilItIsTriedAgain() {
    SelectorEngine broken =
        (expression, driver, device) -> {
          throw new IllegalStateException("a bug");
        };
    Instant later = START.plus(Chores.BREAK);
    assertThatThrownBy(() -> chores(START, broken).run(System.nanoTime()))
        .hasMessageContaining("a bug");

    Chores paused = chores(later.minusSeconds(1), broken);

    assertThat(paused.run(System.nanoTime())).isTrue();
    assertThat(paused.dueAt()).isEqualTo(later);
    assertThat(meters.counter("shareledger.queue.failures").count()).isOne();
    chores(later, CEL).run(System.nanoTime());
    assertThat(recorded).singleElement().isInstanceOf(ShareAllocated.class);
  }
}
