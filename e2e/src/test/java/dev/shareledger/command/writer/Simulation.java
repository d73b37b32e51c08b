package dev.shareledger.command.writer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.devserver.faults.Call;
import dev.shareledger.devserver.faults.Checker;
import dev.shareledger.devserver.faults.Sabotage;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.format.CommandEnd;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.store.log.Answer;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.StoredEvent;
import dev.shareledger.web.problem.Problem;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Two replicas of the real writer and aggregate over a real PostgreSQL, on one thread. The seed
 * decides which of them runs, what fails, what time it is and every identifier.
 */
final class Simulation {
  private static final int CLIENTS = 8;
  private static final LedgerSettings SETTINGS =
      new LedgerSettings(
          "k".repeat(32),
          List.of(),
          "",
          List.of(),
          "simulated",
          Duration.ofHours(1),
          Duration.ofDays(1),
          60);
  private static final CelSelectors SELECTORS = new CelSelectors();

  /** What was found wrong, a digest of the events, and how often each thing happened. */
  record Result(List<String> faults, int digest, Map<String, Integer> seen) {}

  /** A command until it has an answer. Without a replica it is yet to be sent, or sent again. */
  private static final class Pending {
    Submission submission;
    Replica at;
    CompletableFuture<Submission.Receipt> answer;
  }

  private final Random random;
  private final String cluster = "c" + UUID.randomUUID();
  private final DataSource database;
  private final Script script;
  private final List<Replica> replicas = new ArrayList<>();
  private final List<Pending> pending = new ArrayList<>();
  private final List<Replica> dead = new ArrayList<>();
  private final Map<String, Call> calls = new LinkedHashMap<>();
  private final Map<String, Integer> seen = new TreeMap<>();
  private Instant now = Instant.parse("2026-01-01T00:00:00Z");
  private long nanos;
  private long ids;
  private boolean calm = true;

  /** With {@code planted}, some commits are only feigned. */
  Simulation(Connection connection, long seed, boolean planted) {
    random = new Random(seed);
    script = new Script(random, new ManifestReader(SELECTORS));
    database = new SingleConnectionDataSource(Sabotage.of(connection, () -> fate(planted)), true);
    replicas.addAll(List.of(newReplica(0), newReplica(1)));
  }

  private Sabotage.Fate fate(boolean planted) {
    int roll = calm ? 99 : random.nextInt(100);
    Sabotage.Fate fate =
        roll < 2
            ? Sabotage.Fate.FAILED
            : roll < 4
                ? Sabotage.Fate.UNHEARD
                : planted && roll < 6 ? Sabotage.Fate.FEIGNED : Sabotage.Fate.COMMITTED;
    note(fate.name());
    return fate;
  }

  private Replica newReplica(int number) {
    Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
    return new Replica(
        WriterStorage.open(database, SETTINGS, "replica-" + number),
        cluster,
        SELECTORS,
        clock,
        () -> nanos += 1_000_000,
        () -> new UUID(0x4000, ++ids).toString());
  }

  Result run(int steps) {
    WriterStorage storage = WriterStorage.open(database, SETTINGS, "reader");
    Writers.prepareHead(storage, cluster);
    for (Command command : List.of(new Command.CreateCluster(Precondition.NONE), script.fleet())) {
      ask(command, "setup-" + calls.size());
      settle();
    }
    calm = false;
    for (int step = 0; step < steps; step++) {
      step();
    }
    calm = true;
    settle();
    Checker checker = new Checker(List.of());
    ClusterHead head = storage.log().head(cluster).orElseThrow();
    int digest = 0;
    while (checker.size() < head.size()) {
      for (StoredEvent event : storage.log().page(head.id(), checker.size(), head.size())) {
        checker.event(event.body());
        String text = new String(event.body(), UTF_8);
        digest = 31 * digest + text.substring(text.indexOf("\"data\":")).hashCode();
        note(text.replaceFirst(".*?\"type\":\"dev.shareledger.([a-z.]+).v1.*", "$1"));
      }
    }
    return new Result(checker.verdict(calls.values()), digest, seen);
  }

  private void step() {
    now = now.plusMillis(random.nextInt(100));
    int number = random.nextInt(replicas.size());
    Replica replica = replicas.get(number);
    int roll = random.nextInt(1_000);
    if (roll < 250) {
      if (pending.size() < CLIENTS) {
        String reference = "call-" + calls.size();
        ask(script.next(reference), reference);
      }
      pending.stream()
          .filter(each -> each.at == null && random.nextBoolean())
          .toList()
          .forEach(each -> send(each, replicas.get(random.nextInt(2))));
    } else if (roll < 975) {
      if (!replica.frozen) {
        (roll < 620 ? replica.deciders : roll < 940 ? replica.committers : replica.others).runOne();
      }
    } else {
      strike(number, replica, roll - 975);
    }
    collect();
  }

  private void strike(int number, Replica replica, int roll) {
    if (roll < 2) {
      note("crash");
      // What it had sent to the database may still arrive, at any time.
      dead.add(replica);
      replicas.set(number, newReplica(number));
      pending.stream().filter(each -> each.at == replica).forEach(each -> each.at = null);
    } else if (roll < 5 && !dead.isEmpty()) {
      dead.remove(0).committers.runOne();
    } else if (roll < 9) {
      note("lease ends");
      endLease();
    } else if (roll < 14) {
      replica.frozen = roll == 9;
    } else if (roll < 17) {
      note("clock jumps");
      now = now.plusSeconds(random.nextInt(-120, 150));
    } else if (roll < 21 && !pending.isEmpty()) {
      note("caller gives up waiting");
      pending.get(random.nextInt(pending.size())).at = null;
    } else {
      replica.writer.wake().isDone();
    }
  }

  private void endLease() {
    JdbcClient.create(database)
        .sql("update ledger.clusters set lease_until = null where name = ?")
        .param(cluster)
        .update();
  }

  private void ask(Command command, String reference) {
    Hash hash = Hash.of(reference.getBytes(UTF_8));
    Pending call = new Pending();
    call.submission =
        new Submission(
            "t" + random.nextInt(3),
            command,
            false,
            new Attribution("simulation", null, null, reference),
            new CommandEnd(hash, hash),
            Simulation::word);
    calls.put(reference, new Call(reference, Call.Promise.NONE, -1, ""));
    pending.add(call);
  }

  /** All that a caller knows is in the answer, since a repeat gets only that. */
  private static Answer word(Outcome outcome, long position) {
    String said = "other";
    if (outcome instanceof Outcome.Allocated granted && granted.created()) {
      said = "granted " + granted.claim().shares().get(0).id() + " " + granted.claim().node();
    } else if (outcome instanceof Outcome.Refused) {
      said = "refused";
    } else if (outcome instanceof Outcome.NotFound
        || outcome instanceof Outcome.Conflict
        || outcome instanceof Outcome.Invalid) {
      said = "nothing";
    } else if (outcome instanceof Outcome.NodeStands node
        && node.watch() != null
        && node.watch().state() == Watch.State.FENCED) {
      said = "fenced " + node.watch().node() + " " + node.watch().position();
    }
    return new Answer(200, position, null, said.getBytes(UTF_8));
  }

  private void send(Pending call, Replica replica) {
    replica
        .writer
        .offer(call.submission)
        .ifPresent(
            answer -> {
              call.at = replica;
              call.answer = answer;
            });
  }

  private void collect() {
    for (Pending call : List.copyOf(pending)) {
      if (call.at == null || !call.answer.isDone()) {
        continue;
      }
      call.at = null;
      try {
        take(call.submission.attribution().reference(), call.answer.join());
        pending.remove(call);
      } catch (CompletionException e) {
        if (!(e.getCause() instanceof Problem problem && problem.status() == 503)
            || problem.getMessage().contains("cannot be loaded")) {
          throw e;
        }
      }
    }
  }

  private void take(String reference, Submission.Receipt receipt) {
    String[] said = new String(receipt.answer().body(), UTF_8).split(" ");
    note(receipt.replayed() ? "replayed" : "answered");
    if (said[0].equals("granted")) {
      script.granted(reference, said[1], said[2]);
    } else if (said[0].equals("fenced")) {
      script.fenced(said[1], Long.parseLong(said[2]));
    }
    Call.Promise promise =
        said[0].matches("granted|refused")
            ? Call.Promise.RECORDED
            : said[0].equals("nothing") ? Call.Promise.NOT_RECORDED : Call.Promise.NONE;
    calls.put(
        reference,
        new Call(
            reference,
            promise,
            receipt.answer().position(),
            said[0].equals("granted") ? said[1] : ""));
  }

  /** Once the faults stop, every command must get its answer. */
  private void settle() {
    for (int round = 0; !pending.isEmpty(); round++) {
      if (round > 10_000) {
        throw new AssertionError("no answer to " + pending.get(0).submission);
      }
      if (round % 50 == 0) {
        endLease();
      }
      pending.stream()
          .filter(each -> each.at == null)
          .toList()
          .forEach(each -> send(each, replicas.get(0)));
      replicas.forEach(
          replica -> List.of(replica.deciders, replica.committers).forEach(Replica.Tasks::runOne));
      collect();
    }
  }

  private void note(String what) {
    seen.merge(what, 1, Integer::sum);
  }
}
