package dev.shareledger.command.writer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.value.Stamp;
import dev.shareledger.e2e.support.Infrastructure;
import dev.shareledger.e2e.support.TestDatabase;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.log.Answer;
import dev.shareledger.store.log.Batch;
import dev.shareledger.store.log.IdempotencyKeys;
import dev.shareledger.store.log.Lease;
import dev.shareledger.store.log.LogAppender;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Clusters that share a transaction share nothing else. */
class SharedCommitsIT {
  private static final TestDatabase DATABASE = Infrastructure.shared().newDatabase();
  private static final Hash KEY = Hash.of("key".getBytes(UTF_8));

  private final WriterStorage storage =
      WriterStorage.open(
          DATABASE.as(ServiceRole.COMMAND),
          new LedgerSettings(
              "k".repeat(32),
              List.of(),
              "",
              List.of(),
              "shared",
              Duration.ofHours(1),
              Duration.ofDays(1),
              60),
          "replica");
  private final Replica.Tasks committers = new Replica.Tasks();
  private final SharedCommits commits =
      new SharedCommits(
          storage.appender(), committers, new Carpool.Watch(() -> 0, (delay, task) -> {}));
  private final Map<Lease, String> fates = new HashMap<>();
  private final Lease first = newCluster();
  private final Lease second = newCluster();

  private Lease newCluster() {
    String name = "c" + UUID.randomUUID();
    Writers.prepareHead(storage, name);
    return storage.leases().acquire(name);
  }

  /** Every cluster's command has the same key, and is answered with the cluster's name. */
  private void send(Lease lease) {
    byte[] name = lease.cluster().name().getBytes(UTF_8);
    Batch batch = new Batch(lease);
    batch.addEvent(new Stamp(0, Instant.EPOCH), true, name);
    batch.addKey(KEY, KEY, new Answer(200, 0, null, name));
    commits.join(
        () ->
            new SharedCommits.Flight(
                new LogAppender.Entry(lease, batch),
                () -> fates.put(lease, "durable"),
                cause -> fates.put(lease, cause.getClass().getSimpleName())));
  }

  private void run(int steps) {
    IntStream.range(0, steps).forEach(step -> committers.runOne());
  }

  /** The transactions that have written a cluster's events. */
  private static List<String> writersOf(Lease lease) {
    return JdbcClient.create(DATABASE.asOwner())
        .sql("select xmin::text from ledger.events where cluster_id = ?")
        .param(lease.cluster().id())
        .query(String.class)
        .list();
  }

  private List<String> answers(Lease... leases) {
    List<IdempotencyKeys.Key> keys =
        Stream.of(leases).map(lease -> new IdempotencyKeys.Key(lease.cluster().id(), KEY)).toList();
    Map<IdempotencyKeys.Key, IdempotencyKeys.Use> used = storage.keys().find(keys);
    return keys.stream()
        .map(used::get)
        .map(use -> use == null ? "none" : new String(use.answer().body(), UTF_8))
        .toList();
  }

  @Test
  void twoClustersCommitInOneTransactionAndKeepTheirOwnHeadsAndKeys() {
    List.of(first, second).forEach(this::send);

    run(1);

    assertThat(fates).isEqualTo(Map.of(first, "durable", second, "durable"));
    assertThat(writersOf(first)).hasSize(1).isEqualTo(writersOf(second));
    assertThat(answers(second, newCluster(), first))
        .containsExactly(second.cluster().name(), "none", first.cluster().name());
    for (Lease each : List.of(first, second)) {
      assertThat(storage.heads().find(each.cluster().name()).orElseThrow().head().tree())
          .isEqualTo(TreeHead.EMPTY.append(each.cluster().name().getBytes(UTF_8)).head());
    }
  }

  @Test
  void aClusterWhoseLeaseWasTakenWritesNothingAndTheOtherCommits() {
    List.of(first, second).forEach(this::send);
    storage.leases().acquire(first.cluster().name());

    run(2);

    assertThat(fates).isEqualTo(Map.of(first, "NotOwnerException", second, "durable"));
    assertThat(writersOf(first)).isEmpty();
    assertThat(answers(first, second)).containsExactly("none", second.cluster().name());
  }

  @Test
  void ofTwoTenuresOfOneClusterOnlyTheNewerCommits() {
    Lease newer = storage.leases().acquire(first.cluster().name());
    List.of(first, newer).forEach(this::send);

    run(3);

    assertThat(fates).isEqualTo(Map.of(first, "NotOwnerException", newer, "durable"));
    assertThat(writersOf(first)).hasSize(1);
  }

  @Test
  void aLockedHeadHoldsUpOnlyItsOwnCluster() throws SQLException {
    List.of(first, second).forEach(this::send);
    try (Connection other = DATABASE.asOwner().getConnection()) {
      other.setAutoCommit(false);
      other
          .createStatement()
          .execute(
              "select from ledger.clusters where id = " + first.cluster().id() + " for update");

      run(1);

      assertThat(fates).isEqualTo(Map.of(second, "durable"));
      assertThat(writersOf(first)).isEmpty();
      other.rollback();
    }
    run(1);
    assertThat(fates).containsEntry(first, "durable");
  }

  @Test
  void aRowThatIsInTheWayFailsOnlyItsOwnCluster() {
    JdbcClient.create(DATABASE.asOwner())
        .sql("insert into ledger.events values (?, 0, now(), true, '', '')")
        .param(first.cluster().id())
        .update();
    List.of(first, second).forEach(this::send);

    run(3);

    assertThat(fates).isEqualTo(Map.of(first, "DuplicateKeyException", second, "durable"));
    assertThat(answers(first, second)).containsExactly("none", second.cluster().name());
  }
}
