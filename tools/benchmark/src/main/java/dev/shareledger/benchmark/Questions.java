package dev.shareledger.benchmark;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * Asks an auditor's questions of a made ledger at random, one at a time, and checks each answer.
 */
final class Questions {
  static final int PAGE = 100;
  private static final int SIGNIFICANT_DIGITS = 3;
  private static final int MAX_FAULTS = 10;

  private final SplittableRandom random = new SplittableRandom(2);
  private final Map<String, Histogram> micros = new LinkedHashMap<>();
  private final Client client;
  private final MadeLedger ledger;
  private final List<String> faults;

  /** Wrong answers are added to the faults. */
  Questions(Client client, MadeLedger ledger, List<String> faults) {
    this.client = client;
    this.ledger = ledger;
    this.faults = faults;
  }

  /** The latency of each kind, over this many questions of it after a warm-up. */
  Map<String, Histogram> measure(Duration warmup, int count) {
    for (long start = System.nanoTime(); System.nanoTime() - start < warmup.toNanos(); ) {
      askEach();
    }
    micros.clear();
    for (int i = 0; i < count; i++) {
      askEach();
    }
    return micros;
  }

  private void askEach() {
    Route audit = Route.audit(ledger.name);
    MadeLedger.Held share = anyShare();
    ask(
        "share",
        audit.then("events").with("shareId", share.id),
        Questions::positionOf,
        Stream.of(share.from, share.to).filter(position -> position < ledger.size));

    long position = random.nextLong(ledger.size);
    String tenant = "team-" + random.nextInt(MadeLedger.TENANTS);
    List<Long> positions = ledger.positionsByTenant.getOrDefault(tenant, List.of());
    int found = Collections.binarySearch(positions, position);
    ask(
        "tenant",
        audit
            .then("events")
            .with("tenant", tenant)
            .with("from", ledger.timeOf(position))
            .with("limit", PAGE),
        Questions::positionOf,
        positions.subList(found < 0 ? -found - 1 : found, positions.size()).stream().limit(PAGE));

    // By way of a share, so that busy devices are asked about more.
    String device = anyShare().device;
    long at = random.nextLong(ledger.size);
    ask(
        "holders",
        audit.then("shares").with("device", device).with("at", ledger.timeOf(at)),
        item -> item.text("id"),
        requireNonNull(ledger.byDevice.get(device)).stream()
            .filter(held -> held.from <= at && at < held.to)
            .map(held -> held.id));
  }

  private MadeLedger.Held anyShare() {
    return ledger.shares.get(random.nextInt(ledger.shares.size()));
  }

  private static Long positionOf(Json event) {
    return Long.valueOf(event.text("sequence"));
  }

  private <T> void ask(String kind, Route route, Function<Json, T> key, Stream<T> expected) {
    long start = System.nanoTime();
    Json page = client.get(route);
    long took = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - start);
    micros.computeIfAbsent(kind, name -> new Histogram(SIGNIFICANT_DIGITS)).recordValue(took);
    if (!page.get("items").items().stream().map(key).toList().equals(expected.toList())
        && faults.size() < MAX_FAULTS) {
      faults.add("the answer to " + route + " is not what the log says");
    }
  }
}
