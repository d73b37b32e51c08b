package dev.shareledger.e2e.views;

import static dev.shareledger.e2e.support.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.e2e.support.Tables;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.ledger.format.EventReader;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.projection.feed.ClusterFeed;
import dev.shareledger.projection.feed.FeedSource;
import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.feed.LogReader;
import dev.shareledger.projection.feed.StuckException;
import dev.shareledger.projection.generation.Inspector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Views that cannot be right are made again; a log that cannot be right is not believed. */
class UnsoundViewsIT {
  private static final Tables FIRST = source();
  private static final Tables SECOND = source();
  private static final List<byte[]> EVENTS = FIRST.eventsFrom(0);
  private static final List<Leaf> LEAVES =
      EVENTS.stream()
          .map(body -> new Leaf(EventReader.CURRENT.read(body), Hash.ofLeaf(body), body))
          .toList();
  private static final OwnLog LOG = new OwnLog();

  private static Tables source() {
    return Tables.of(TestLedger.shared().database(), Ops.busyCluster(TestLedger.shared()));
  }

  @AfterAll
  static void stop() {
    LOG.close();
  }

  @Test
  void oldEventsFromKafkaDoNotKeepAViewFromTheLog() {
    ClusterFeed feed = new ClusterFeed(new LogReader(LOG.pool), LOG.view().cluster(), LOG.meters);
    BlockingStream<TrackedEventMessage<?>> stream =
        new FeedSource(
                feed,
                failure -> {
                  throw failure;
                })
            .openStream(new GlobalSequenceTrackingToken(0));
    assertThat(stream.hasNextAvailable()).isFalse();

    feed.deliver(LEAVES.subList(0, 1));
    feed.overdue(EVENTS.size());

    assertThat(stream.hasNextAvailable()).isTrue();
  }

  @BeforeEach
  void beWhole() {
    LOG.become(EVENTS);
    // Only to save the ticks that the projection would take to notice.
    new Inspector(LOG.pool, LOG.meters).inspect();
    LOG.projections.stopIfReplaced(OwnLog.CLUSTER);
    LOG.projections.deliver(OwnLog.CLUSTER, LEAVES);
    awaitViewsOf(FIRST);
  }

  private static void awaitViewsOf(Tables source) {
    List<String> expected = ViewRows.of(source);
    eventually(
        () -> {
          assertThat(LOG.view().lag()).isZero();
          assertThat(ViewRows.of(LOG.tables)).isEqualTo(expected);
        });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update views.projections set format = format + 1 where cluster_id = :cluster",
        "update ledger.clusters set origin = origin || '~2' where id = :cluster"
      })
  void viewsOfAnotherFormatOrOriginAreHiddenAtOnceAndMadeAgain(String change) {
    int before = LOG.view().id();

    LOG.tables.change(change);

    assertThat(LOG.view().id()).isNotEqualTo(before);
    awaitViewsOf(FIRST);
  }

  @Test
  void viewsFollowALogThatIsEmptiedAndRestoredInPartsWhateverKafkaStillHas() {
    int before = LOG.view().id();
    List<byte[]> others = SECOND.eventsFrom(0);
    LOG.become(List.of());
    LOG.projections.deliver(OwnLog.CLUSTER, LEAVES);

    // Events 1 to 4 are one command.
    LOG.become(others.subList(0, 3));
    assertThat(LOG.view().id()).isNotEqualTo(before);
    eventually(() -> assertThat(LOG.view().position()).isZero());
    LOG.projections.deliver(OwnLog.CLUSTER, LEAVES);
    LOG.become(others);
    LOG.projections.deliver(OwnLog.CLUSTER, LEAVES);

    awaitViewsOf(SECOND);
    assertThat(LOG.view().error()).isNull();
  }

  @Test
  void viewsOfAnotherHistoryOfTheSameLengthAreMadeAgain() {
    LOG.become(SECOND.eventsFrom(0));

    awaitViewsOf(SECOND);
  }

  @Test
  void viewsWhoseTablesAreEmptiedComeBackIdentical() {
    LOG.tables
        .sql()
        .sql("truncate views." + String.join(", views.", ViewRows.names(LOG.tables)))
        .update();

    awaitViewsOf(FIRST);
  }

  @Test
  void aMangledHeadIsNamedAndAMangledViewIsMadeAgain() {
    LOG.tables.change("update ledger.clusters set tree = 'junk' where id = :cluster");
    LOG.tables.change("update views.projections set leaf = 'junk' where cluster_id = :cluster");
    eventually(
        () -> assertThat(LOG.view().error()).contains("the cluster's head has been changed"));

    LOG.become(EVENTS);

    awaitViewsOf(FIRST);
  }

  @Test
  void aDeletedTokenStopsNothing() {
    LOG.become(EVENTS.subList(0, 6));
    eventually(() -> assertThat(LOG.view().position()).isEqualTo(5));
    LOG.tables.sql().sql("delete from views.tokens").update();

    LOG.become(EVENTS);

    awaitViewsOf(FIRST);
  }

  static Stream<Arguments> damage() {
    String edited =
        "convert_to(replace(convert_from(body, 'UTF8'), '\"actor\":\"admin', '\"actor\":\"other'), 'UTF8')";
    String rehashed =
        "update ledger.events set body = "
            + edited
            + ", hashes = sha256('\\x00' || "
            + edited
            + ")";
    // The hashes in the last row prove the event before it, which is held back without them.
    int last = EVENTS.size() - 1;
    return Stream.of(
        Arguments.of("update ledger.events set body = " + edited, 6, 5, "has been changed"),
        Arguments.of("update ledger.events set body = " + edited, 3, 0, "has been changed"),
        Arguments.of(rehashed, 6, 5, "has been changed"),
        Arguments.of(rehashed, last, last - 2, "has been changed"),
        Arguments.of("update ledger.events set body = 'junk'", 6, 5, "has been changed"),
        Arguments.of(
            "update ledger.events set (body, hashes) = (select body, hashes from ledger.events where position = 7)",
            6,
            5,
            "has been changed"),
        Arguments.of("delete from ledger.events", 6, 5, "is missing"),
        Arguments.of("delete from ledger.events", last, last - 2, "is missing"));
  }

  @ParameterizedTest
  @MethodSource("damage")
  void aDamagedRowIsNamedAndNeverReadAndCostsNoView(
      String damage, long position, long lastSound, String fault) {
    int before = LOG.view().id();
    LOG.tables.change(damage + " where cluster_id = :cluster and position = " + position);
    LogReader reader = new LogReader(LOG.pool);

    List<Leaf> sound = new ArrayList<>();

    assertThatThrownBy(
            () -> EVENTS.forEach(unused -> sound.addAll(reader.read(1, sound.size(), null))))
        .isInstanceOfSatisfying(
            StuckException.class, stuck -> assertThat(stuck.position()).isEqualTo(position))
        .hasMessageStartingWith("event " + position + " " + fault);
    assertThat(sound).hasSize((int) lastSound + 1);
    new Inspector(LOG.pool, LOG.meters).inspect();
    assertThat(LOG.view().id()).isEqualTo(before);
  }

  @Test
  void anEventIsNotTakenOnTheWordOfItsOwnRow() {
    LOG.tables.editEvent(6, "{\"specversion\"", "{ \"specversion\"");
    LOG.tables.change(
        "update ledger.events set hashes = sha256('\\x00'::bytea || body) where cluster_id = :cluster and position = 6");
    LOG.tables.change("delete from ledger.events where cluster_id = :cluster and position = 7");
    LogReader reader = new LogReader(LOG.pool);

    assertThat(reader.read(1, 0, null)).map(Leaf::position).last().isEqualTo(5L);
    assertThatThrownBy(() -> reader.read(1, 6, LEAVES.get(5).hash()))
        .hasMessageStartingWith("event 7 is missing");
  }
}
