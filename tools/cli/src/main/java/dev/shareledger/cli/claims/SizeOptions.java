package dev.shareledger.cli.claims;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** The flag that names a claim's new amounts. */
final class SizeOptions {
  private static final Pattern SIZE = Pattern.compile("([^:=]+):([^:=]+)=([^:=]+)");

  @Option(
      names = "--set",
      paramLabel = "REQUEST:NAME=AMOUNT",
      split = ",",
      order = 20,
      description =
          "A new amount, such as gpu:memory=20Gi, or for a pod app:requests.cpu=2. Repeatable.")
  List<String> sizes = new ArrayList<>();

  boolean areGiven() {
    return !sizes.isEmpty();
  }

  Json body() {
    Map<String, Map<String, String>> requests = new LinkedHashMap<>();
    for (String size : sizes) {
      Matcher parts = SIZE.matcher(size);
      if (!parts.matches()) {
        throw Failure.usage(
            "--set takes REQUEST:NAME=AMOUNT, such as gpu:memory=20Gi, not \"" + size + "\"");
      }
      if (requests
              .computeIfAbsent(parts.group(1), first -> new LinkedHashMap<>())
              .put(parts.group(2), parts.group(3))
          != null) {
        throw Failure.usage("--set names " + parts.group(1) + ":" + parts.group(2) + " twice");
      }
    }
    return Json.object("requests", requests.isEmpty() ? null : requests);
  }
}
