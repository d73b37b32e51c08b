package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import java.util.ArrayList;
import java.util.List;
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

  private final Source source;
  private final Commands acknowledged;
  private final List<String> faults = new ArrayList<>();

  private final Commands recorded = new Commands();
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
    long head = source.position();
    // Each command of this workload records exactly one event.
    expect("events of the load in the log", head - start, acknowledged.count());

    source.read("events", head, this::event);
    expect("events in /events", events, head + 1);
    expect("events out of sequence in /events", misplacedEvents, 0);
    compare("/events", "allocations", recorded.allocations(), acknowledged.allocations());
    compare("/events", "releases", recorded.releases(), acknowledged.releases());
    compare("/events", "refusals", recorded.refusals(), acknowledged.refusals());

    source.read("shares", head, this::share);
    compare("/shares", "shares", shares, acknowledged.allocations());
    expect("shares still held in /shares", heldShares, 0);

    source.read("capacity", head, this::device);
    expect("devices in /capacity", devices, (long) workload.nodes() * Workload.GPUS_PER_NODE);
    expect("devices still in use in /capacity", busyDevices, 0);
    return List.copyOf(faults);
  }

  private void event(Json event) {
    if (Long.parseLong(event.text("sequence")) != events) {
      misplacedEvents++;
    }
    events++;
    Json data = event.get("data");
    List<Json> itsShares = data.get("shares").items();
    String type = event.text("type");
    if (type.startsWith("dev.shareledger.share.allocated.")) {
      String claim = data.text("claim", "name");
      itsShares.forEach(share -> recorded.allocations().add(claim, share.text("id")));
    } else if (type.startsWith("dev.shareledger.share.released.")) {
      itsShares.forEach(share -> recorded.releases().add(data.text("claim"), share.text("id")));
    } else if (type.startsWith("dev.shareledger.claim.refused.")) {
      recorded.refusals().add(data.text("claim", "name"), "");
    }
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
