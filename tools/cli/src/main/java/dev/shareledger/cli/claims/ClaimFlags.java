package dev.shareledger.cli.claims;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.shell.Failure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that describe a claim of one request, for when a file would be too much. */
final class ClaimFlags {
  @Option(
      names = "--class",
      paramLabel = "NAME",
      order = 20,
      description = "The DeviceClass to ask for.")
  @Nullable String deviceClass;

  @Option(
      names = "--capacity",
      paramLabel = "NAME=AMOUNT",
      split = ",",
      order = 21,
      description = "An amount of each device, such as memory=10Gi. Repeatable.")
  List<String> capacity = new ArrayList<>();

  @Option(
      names = "--count",
      paramLabel = "N",
      order = 22,
      description = "How many devices (default: 1).")
  @Nullable Long count;

  @Option(
      names = "--selector",
      paramLabel = "CEL",
      order = 23,
      description = "A condition on the device. Repeatable.")
  List<String> selectors = new ArrayList<>();

  boolean areGiven() {
    return deviceClass != null || count != null || !capacity.isEmpty() || !selectors.isEmpty();
  }

  /** Without a name, the server makes one up. */
  Manifest toManifest(String namespace, @Nullable String name) {
    if (deviceClass == null) {
      throw Failure.usage("a claim needs --class", "`shareledger get deviceclasses` lists them.");
    }
    if (count != null && count < 1) {
      throw Failure.usage("--count must be at least 1, not " + count);
    }
    List<Json> cel =
        selectors.stream()
            .map(text -> Json.object("cel", Json.object("expression", text)))
            .toList();
    Json exactly =
        Json.object(
            "deviceClassName",
            deviceClass,
            "count",
            count,
            "selectors",
            cel.isEmpty() ? null : cel,
            "capacity",
            capacity.isEmpty() ? null : Json.object("requests", amounts()));
    Json request = Json.object("name", requestName(deviceClass), "exactly", exactly);
    Json claim =
        Json.object(
            "apiVersion",
            "resource.k8s.io/v1",
            "kind",
            Claims.KIND,
            "metadata",
            Json.object(
                "name",
                name,
                "generateName",
                name == null ? "claim-" : null,
                "namespace",
                namespace),
            "spec",
            Json.object("devices", Json.object("requests", List.of(request))));
    return new Manifest(
        "the flags", Claims.KIND, namespace, requireNonNullElse(name, ""), claim + "\n");
  }

  /** A request's name is a DNS label, where a class's may be a longer name with dots. */
  private static String requestName(String deviceClass) {
    String label = deviceClass.split("\\.", -1)[0];
    return label.matches("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?") ? label : "device";
  }

  private Map<String, String> amounts() {
    Map<String, String> amounts = new LinkedHashMap<>();
    for (String pair : capacity) {
      String[] parts = pair.split("=", -1);
      if (parts.length != 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
        throw Failure.usage(
            "--capacity takes NAME=AMOUNT, such as memory=10Gi, not \"" + pair + "\"");
      }
      if (amounts.put(parts[0], parts[1]) != null) {
        throw Failure.usage("--capacity names " + parts[0] + " twice");
      }
    }
    return amounts;
  }
}
