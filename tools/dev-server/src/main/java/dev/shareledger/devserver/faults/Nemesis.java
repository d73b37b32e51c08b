package dev.shareledger.devserver.faults;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;

/** Does one bad thing at a time to a rig, and undoes it. */
final class Nemesis {
  private interface Deed {
    void act() throws IOException, InterruptedException, SQLException;
  }

  private record Fault(String name, Deed deed) {}

  private final Rig rig;
  private final Random random;
  private final List<Fault> deck = new ArrayList<>();
  private final Deque<Fault> hand = new ArrayDeque<>();

  Nemesis(Rig rig, long seed) {
    this.rig = rig;
    random = new Random(seed);
    // A start takes seconds of the processors, so the kills are the rarer cards.
    add(2, "kill command-service", () -> restart(any(rig.commands), "KILL"));
    add(1, "restart command-service in good order", () -> restart(any(rig.commands), "TERM"));
    add(1, "kill projection-service", () -> restart(any(rig.projections), "KILL"));
    add(1, "kill audit-api", () -> restart(rig.audit, "KILL"));
    add(1, "kill Kafka", () -> restart(rig.kafka, "KILL"));
    add(2, "kill PostgreSQL", this::killPostgres);
    add(4, "freeze command-service", () -> freeze(any(rig.commands)));
    add(1, "freeze projection-service", () -> freeze(any(rig.projections)));
    add(2, "freeze Kafka", () -> freeze(rig.kafka));
    add(2, "freeze PostgreSQL", this::freezePostgres);
    add(4, "cut command-service off", () -> cutOff(any(rig.commands)));
    add(5, "cut the connections of command-service", () -> wireOf(any(rig.commands)).cut());
    add(2, "cut the connections of projection-service", () -> wireOf(any(rig.projections)).cut());
    add(rig.disk.canFill() ? 2 : 0, "fill the disk", this::fillDisk);
  }

  private void add(int cards, String name, Deed deed) {
    deck.addAll(Collections.nCopies(cards, new Fault(name, deed)));
  }

  /** Returns what it did. The whole deck is played before it is shuffled again. */
  String strike() throws IOException, InterruptedException, SQLException {
    if (hand.isEmpty()) {
      Collections.shuffle(deck, random);
      hand.addAll(deck);
    }
    Fault fault = hand.remove();
    fault.deed().act();
    return fault.name();
  }

  private Member any(List<Member> members) {
    return members.get(random.nextInt(members.size()));
  }

  private Wire wireOf(Member member) {
    return requireNonNull(rig.wires.get(member));
  }

  /** Sometimes shorter than the lease, and mostly longer. */
  private void hold() throws InterruptedException {
    Thread.sleep(random.nextLong(Rig.LEASE.toMillis() / 4, 2 * Rig.LEASE.toMillis()));
  }

  private void restart(Member member, String signal) throws IOException, InterruptedException {
    member.end(signal);
    member.start();
    member.awaitListening();
  }

  private void freeze(Member member) throws IOException, InterruptedException {
    member.signal("STOP");
    hold();
    member.signal("CONT");
  }

  private void cutOff(Member member) throws InterruptedException {
    wireOf(member).stall(true);
    hold();
    wireOf(member).stall(false);
  }

  private void freezePostgres() throws IOException, InterruptedException {
    // The main process first, so that it starts no other.
    Member.signal("STOP", rig.postgres.processes().subList(0, 1));
    List<ProcessHandle> all = rig.postgres.processes();
    Member.signal("STOP", all);
    hold();
    Member.signal("CONT", all);
  }

  private void killPostgres() throws IOException, InterruptedException, SQLException {
    Member.signal("STOP", rig.postgres.processes().subList(0, 1));
    rig.postgres.processes().forEach(ProcessHandle::destroyForcibly);
    Thread.sleep(300);
    rig.postgres.start();
  }

  private void fillDisk() throws IOException, InterruptedException, SQLException {
    rig.disk.fill();
    hold();
    rig.disk.free();
    // It stops itself if it cannot write its log, or cannot recover.
    Thread.sleep(1_000);
    if (rig.postgres.processes().isEmpty()) {
      rig.postgres.start();
    }
  }
}
