package dev.shareledger.benchmark;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Table;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleToLongFunction;

/**
 * The figures of one run.
 *
 * @param status the cluster's status, for the database's settings
 * @param faults what verification found wrong
 */
record Report(
    Workload workload,
    Results results,
    BenchCluster.CatchUp catchUp,
    Json status,
    List<String> faults) {

  Json json() {
    long allocations = results.allocations().completed();
    long refusals = results.refusals().completed();
    long commands = allocations + results.releases().completed() + refusals;
    return Json.object(
        "cluster", status.get("name"),
        "nodes", workload.nodes(),
        "clients", workload.clients(),
        "warmupSeconds", seconds(workload.warmup()),
        "durationSeconds", seconds(workload.duration()),
        "allocationsPerSecond", rate(allocations, workload.duration()),
        "commandsPerSecond", rate(commands, workload.duration()),
        "allocateMillis", latency(results.allocations()::microsAt),
        "releaseMillis", latency(results.releases()::microsAt),
        "refusals", refusals,
        "errors", results.errors(),
        "viewLagEvents", catchUp.lag(),
        "catchUpSeconds", seconds(catchUp.took()),
        "database", status.get("database"),
        "processors", Runtime.getRuntime().availableProcessors(),
        "acknowledgedCommands", results.acknowledged().count(),
        "verified", faults.isEmpty(),
        "faults", faults);
  }

  Table table() {
    Json json = json();
    return new Table()
        .field(
            "Fleet",
            workload.nodes() + " nodes of " + Workload.GPUS_PER_NODE + " shareable 80Gi GPUs")
        .field(
            "Load",
            "%s clients for %s s, after %s s of warm-up, from a machine with %s processors"
                .formatted(
                    json.text("clients"),
                    json.text("durationSeconds"),
                    json.text("warmupSeconds"),
                    json.text("processors")))
        .field(
            "Database",
            "PostgreSQL %s, fsync %s, synchronous_commit %s"
                .formatted(
                    json.text("database", "version"),
                    json.text("database", "fsync"),
                    json.text("database", "synchronousCommit")))
        .field("Allocations", json.text("allocationsPerSecond") + " a second")
        .field("Commands", json.text("commandsPerSecond") + " a second")
        .field("Allocate", latencyText(json.get("allocateMillis")))
        .field("Release", latencyText(json.get("releaseMillis")))
        .field("Refusals", json.text("refusals"))
        .field("Errors", errorsText(results.errors()))
        .field(
            "Views",
            "%s events behind at the end, level after %s s"
                .formatted(json.text("viewLagEvents"), json.text("catchUpSeconds")))
        .field(
            "Verified",
            faults.isEmpty()
                ? "the log and the views hold exactly the "
                    + json.text("acknowledgedCommands")
                    + " acknowledged commands"
                : "NO");
  }

  static String errorsText(Map<String, Long> errors) {
    StringJoiner text = new StringJoiner(", ", "", " (retried)").setEmptyValue("none");
    errors.forEach((cause, count) -> text.add(count + " of " + cause));
    return text.toString();
  }

  /** To one decimal place, and 0 of nothing. */
  static BigDecimal percent(double part, double whole) {
    return BigDecimal.valueOf(whole == 0 ? 0 : 100 * part / whole)
        .setScale(1, RoundingMode.HALF_UP);
  }

  /** How many a second, rounded down. */
  static long rate(long count, Duration time) {
    return count * 1_000 / time.toMillis();
  }

  static Json latency(DoubleToLongFunction microsAt) {
    return Json.object(
        "p50", millis(microsAt.applyAsLong(50)),
        "p99", millis(microsAt.applyAsLong(99)),
        "max", millis(microsAt.applyAsLong(100)));
  }

  static String latencyText(Json millis) {
    return "p50 %s ms, p99 %s ms, max %s ms"
        .formatted(millis.text("p50"), millis.text("p99"), millis.text("max"));
  }

  private static BigDecimal millis(long micros) {
    return BigDecimal.valueOf(micros, 3).setScale(1, RoundingMode.HALF_UP);
  }

  static BigDecimal seconds(Duration time) {
    return new BigDecimal(
        BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString());
  }
}
