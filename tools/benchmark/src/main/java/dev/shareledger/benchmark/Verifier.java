package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.ledger.format.EventTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Checks that the log and the views hold the acknowledged commands, each once, and no others. */
final class Verifier {
  /** What the verifier reads of a ledger. */
  interface Source {
    /** The position of the log's newest event. */
    long position();

    /** Hands over every item of an audit view, as it is at this position or later. */
    void read(String view, long atLeast, Consumer<Json> items);
  }

  // What follows when the nodes fall silent at the end of a load.
  private static final Set<String> SILENCE = Set.of("node.lost", "reclaiming.halted");

  private final Source source;
  private final Commands acknowledged;
  private final List<String> faults = new ArrayList<>();

  private final Commands recorded = new Commands();
  private final Tally releasing = new Tally();
  private final Map<String, Long> unasked = new TreeMap<>();
  private long events;
  private long misplacedEvents;
  private final Tally shares = new Tally();
  private long heldShares;
  private long devices;
  private long busyDevices;

  Verifier(Source source, Commands acknowledged) {
    this.source = source;
    this.acknowledged = acknowledged;
  }

  /** Returns what is wrong. {@code start} is the log's position before the load. */
  List<String> verify(long start, Workload workload) {
    return verify(start, source.position(), workload.nodes());
  }

  /** For a load that ended at the position {@code head}, on a fleet of so many nodes. */
  List<String> verify(long start, long head, int nodes) {
    expect("events of the load in the log", head - start, acknowledged.events());

    source.read("events", head, event -> event(event, start, head));
    expect("events in /events", events, head + 1);
    unasked.forEach((type, count) -> expect(type + " events in /events", count, 0));
    expect("events out of sequence in /events", misplacedEvents, 0);
    compare("/events", "allocations", recorded.allocations(), acknowledged.allocations());
    compare("/events", "releases", recorded.releases(), acknowledged.releases());
    compare("/events", "refusals", recorded.refusals(), acknowledged.refusals());
    compare("/events", "enforced shares", recorded.enforcements(), acknowledged.enforcements());
    compare("/events", "ended allocations", recorded.endings(), acknowledged.endings());
    compare("/events", "releasing shares", releasing, acknowledged.endings());
    compare("/events", "first heartbeats", recorded.watches(), acknowledged.watches());

    source.read("shares", head, this::share);
    compare("/shares", "shares", shares, acknowledged.allocations());
    expect("shares still held in /shares", heldShares, 0);

    source.read("capacity", head, this::device);
    expect("devices in /capacity", devices, (long) nodes * Workload.GPUS_PER_NODE);
    expect("devices still in use in /capacity", busyDevices, 0);
    return List.copyOf(faults);
  }

  private void event(Json event, long start, long head) {
    long position = Long.parseLong(event.text("sequence"));
    String type = EventTypes.shortName(event.text("type"));
    if (position > head && SILENCE.contains(type)) {
      return;
    }
    if (position != events) {
      misplacedEvents++;
    }
    events++;
    Json data = event.get("data");
    switch (type) {
      case "share.allocated" -> addShares(recorded.allocations(), data.text("claim", "name"), data);
      case "share.enforced" -> addShares(recorded.enforcements(), data.text("claim"), data);
      case "allocation.ended" -> addShares(recorded.endings(), data.text("claim"), data);
      case "share.releasing" -> addShares(releasing, data.text("claim"), data);
      case "share.released" -> addShares(recorded.releases(), data.text("claim"), data);
      case "claim.refused" -> recorded.refusals().add(data.text("claim", "name"), "");
      case "node.watched" -> recorded.watches().add(data.text("node"), "");
      default -> {
        if (position > start) {
          unasked.merge(type, 1L, Long::sum);
        }
      }
    }
  }

  private static void addShares(Tally tally, String claim, Json data) {
    data.get("shares").items().forEach(share -> tally.add(claim, share.text("id")));
  }

  private void share(Json share) {
    shares.add(share.text("claim"), share.text("id"));
    if (!share.text("state").equals("Released")) {
      heldShares++;
    }
  }

  private void device(Json device) {
    devices++;
    if (!device.text("capacity", "memory", "allocated").equals("0")) {
      busyDevices++;
    }
  }

  private void expect(String what, long found, long expected) {
    if (found != expected) {
      faults.add(what + ": " + found + ", but there should be " + expected);
    }
  }

  private void compare(String view, String noun, Tally found, Tally expected) {
    found.differenceFrom(expected, noun).ifPresent(text -> faults.add(view + " has " + text));
  }
}
