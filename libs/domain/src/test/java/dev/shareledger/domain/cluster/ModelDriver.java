package dev.shareledger.domain.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.ShareCommand;
import dev.shareledger.domain.fixture.Lives;
import dev.shareledger.domain.fixture.TestCluster;
import dev.shareledger.domain.node.Watch;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Report;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * One node's driver, which keeps to docs/drivers.md and is otherwise as awkward as it may be: it
 * acts on old lists, and its reports are delayed, repeated and lost. It knows what is really
 * enforced.
 */
final class ModelDriver {
  static final long LEASE = 120;
  static final long MARGIN = 30;

  /** What is set on a device. */
  record Setting(Share share, Map<String, Quantity> limits) {}

  private record Task(Share share, long generation, boolean remove, Map<String, Quantity> limits) {}

  private record Letter(String id, Report report) {}

  final String node;
  final Map<String, Setting> enforcing = new TreeMap<>();
  boolean connected = true;

  private final TestCluster cluster;
  private final SplittableRandom random;
  private final Map<String, Report> answered = new HashMap<>();
  private final List<Letter> unsent = new ArrayList<>();
  private final List<Letter> sent = new ArrayList<>();
  private List<Task> tasks = List.of();
  private Instant heard = Instant.MIN;

  ModelDriver(String node, TestCluster cluster, SplittableRandom random) {
    this.node = node;
    this.cluster = cluster;
    this.random = random;
  }

  void read() {
    Instant asked = cluster.now();
    if (!connected
        || !(cluster.run(new NodeCommand.Heartbeat(node, LEASE, null))
            instanceof Outcome.NodeStands stands)) {
      return;
    }
    heard = asked;
    Assignments list = Assignments.of(cluster.state(), node);
    tasks = new ArrayList<>();
    for (Claim claim : list.claims()) {
      for (Share share : claim.held()) {
        Life life = claim.lifeOf(share);
        if (life.retryAt() == null) {
          tasks.add(
              new Task(
                  share,
                  life.generation(),
                  life.releasingSince() != null,
                  life.resizing() == null ? share.granted() : life.resizing().size().granted()));
        }
      }
    }
    enforcing
        .keySet()
        .removeIf(
            id ->
                list.claims().stream()
                    .flatMap(claim -> claim.held().stream())
                    .noneMatch(share -> share.id().equals(id)));
    list.orphans()
        .forEach(id -> unsent.add(new Letter(id, Lives.report(Report.State.REMOVED, null))));
    if (stands.watch().state() == Watch.State.FENCED) {
      cluster.run(new NodeCommand.Heartbeat(node, null, stands.watch().position()));
    }
  }

  /** Works through the list that it last read, failing so many times in a hundred. */
  void act(int failures) {
    watchdog();
    for (Task task : tasks) {
      String id = task.share().id();
      Report last = answered.get(id);
      if (task.remove()) {
        enforcing.remove(id);
        say(id, Lives.report(Report.State.REMOVED, task.generation()));
      } else if (last != null && last.generation() == task.generation()) {
        say(id, last);
      } else if (random.nextInt(100) < failures && !isSet(task)) {
        say(
            id,
            random.nextBoolean()
                ? Lives.retryable(task.generation())
                : Lives.report(Report.State.FAILED, task.generation()));
      } else {
        enforcing.put(id, new Setting(task.share(), task.limits()));
        say(
            id,
            new Report(
                Report.State.ENFORCED,
                task.generation(),
                task.limits(),
                false,
                random.nextBoolean(),
                null,
                DeviceStatus.NONE));
      }
    }
  }

  private boolean isSet(Task task) {
    Setting setting = enforcing.get(task.share().id());
    return setting != null && setting.limits().equals(task.limits());
  }

  private void say(String id, Report report) {
    answered.put(id, report);
    unsent.add(new Letter(id, report));
  }

  /** Tears a share down that nobody asked it to. */
  void dropOne() {
    tasks.stream()
        .filter(task -> enforcing.containsKey(task.share().id()))
        .findFirst()
        .ifPresent(
            task -> {
              enforcing.remove(task.share().id());
              say(task.share().id(), Lives.report(Report.State.REMOVED, task.generation()));
            });
  }

  /** Some reports arrive, in any order, and some that have arrived do so again. */
  void deliverSome() {
    for (int i = random.nextInt(4); i > 0 && !unsent.isEmpty(); i--) {
      deliver(unsent.remove(random.nextInt(unsent.size())));
    }
    if (!sent.isEmpty() && random.nextBoolean()) {
      deliver(sent.get(random.nextInt(sent.size())));
    }
  }

  void deliverAll() {
    unsent.forEach(this::deliver);
    unsent.clear();
  }

  private void deliver(Letter letter) {
    assertThat(
            cluster.run(
                new ShareCommand.ReportShare(letter.id(), letter.report(), node, Set.of(node))))
        .isInstanceOf(Outcome.ShareStands.class);
    sent.add(letter);
  }

  /** The process forgets everything, and the devices keep their settings. */
  void restart() {
    tasks = List.of();
    answered.clear();
    unsent.clear();
  }

  void powerOff() {
    restart();
    enforcing.clear();
  }

  /** Stops the class that is declared to, at the last moment that it may. */
  void watchdog() {
    if (!heard.plusSeconds(LEASE + MARGIN).isAfter(cluster.now())) {
      tasks = tasks.stream().filter(task -> !task.share().deviceClass().equals("stops")).toList();
      enforcing.values().removeIf(setting -> setting.share().deviceClass().equals("stops"));
    }
  }
}
