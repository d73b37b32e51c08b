package dev.shareledger.cli.pods;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a rollout in place of a file. The defaults are the server's. */
final class RolloutFlags {
  private static final int MAX_DAYS = 1;

  @Option(
      names = {"-l", "--selector"},
      paramLabel = "LABEL=VALUE",
      split = ",",
      order = 20,
      description = "The labels that its pods have.")
  List<String> selector = new ArrayList<>();

  @Option(
      names = "--node-selector",
      paramLabel = "LABEL=VALUE",
      split = ",",
      order = 21,
      description = "The labels that their nodes have.")
  List<String> nodeSelector = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "[CONTAINER:]FIELD=AMOUNT",
      split = ",",
      order = 22,
      description =
          "Such as "
              + SizeChange.EXAMPLE
              + ". Give all of a container's amounts, also those that stay.")
  List<String> sizes = new ArrayList<>();

  @Option(
      names = "--canary",
      paramLabel = "N",
      order = 23,
      description = "How many pods go first, alone (default: 1).")
  @Nullable Integer canary;

  @Option(
      names = "--batch-size",
      paramLabel = "N",
      order = 24,
      description = "Pods in each later batch (default: 10).")
  @Nullable Integer batchSize;

  @Option(
      names = "--max-concurrent",
      paramLabel = "N",
      order = 25,
      description = "Pods that resize at once (default: 5).")
  @Nullable Integer maxConcurrent;

  @Option(
      names = "--pod-timeout",
      paramLabel = "TIME",
      order = 26,
      converter = Durations.class,
      description = "How long a pod has to be resized and ready (default: 5m).")
  @Nullable Duration podTimeout;

  @Option(
      names = "--settle",
      paramLabel = "TIME",
      order = 27,
      converter = Durations.class,
      description = "How long each batch is watched (default: 30s).")
  @Nullable Duration settle;

  boolean areGiven() {
    return !sizes.isEmpty() || !terms().fields().isEmpty();
  }

  Json body(String name) {
    if ((selector.isEmpty() && nodeSelector.isEmpty()) || sizes.isEmpty()) {
      throw Failure.usage("a rollout needs --set, and --selector or --node-selector");
    }
    Json change = new SizeChange(sizes).alone();
    Map<String, Json> fields = terms().with("name", name).fields();
    fields.putAll(change.fields());
    return Json.of(fields);
  }

  private Json terms() {
    return Json.object(
        "selector",
        labels("--selector", selector),
        "nodeSelector",
        labels("--node-selector", nodeSelector),
        "canary",
        canary,
        "batchSize",
        batchSize,
        "maxConcurrent",
        maxConcurrent,
        "timeoutSeconds",
        podTimeout == null ? null : Durations.seconds("--pod-timeout", podTimeout, MAX_DAYS),
        "settleSeconds",
        settle == null ? null : settleSeconds(settle));
  }

  private static long settleSeconds(Duration time) {
    return time.isZero() ? 0 : Durations.seconds("--settle", time, MAX_DAYS);
  }

  private static @Nullable Map<String, String> labels(String flag, List<String> words) {
    Map<String, String> labels = new LinkedHashMap<>();
    for (String word : words) {
      if (!word.matches("[^=!]+=[^=]*")) {
        throw Failure.usage(flag + " takes LABEL=VALUE, not \"" + word + "\"");
      }
      String[] parts = word.split("=", 2);
      if (labels.put(parts[0], parts[1]) != null) {
        throw Failure.usage(flag + " names " + parts[0] + " twice");
      }
    }
    return labels.isEmpty() ? null : labels;
  }
}
