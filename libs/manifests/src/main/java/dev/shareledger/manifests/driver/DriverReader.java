package dev.shareledger.manifests.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Report;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ChangeReader;
import dev.shareledger.manifests.document.CompactJson;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads heartbeats and reports. */
public final class DriverReader {
  private static final long MAX_LEASE_SECONDS = Duration.ofDays(1).toSeconds();
  private static final int MAX_MESSAGE_BYTES = 1_024;
  private static final int MAX_CONDITIONS = 8;
  private static final int MAX_DATA_BYTES = 10_240;
  private static final int MAX_IPS = 16;
  private static final Set<String> REPORT =
      Set.of(
          "state",
          "generation",
          "limits",
          "retryable",
          "used",
          "reason",
          "message",
          "node",
          "health",
          "healthMessage",
          "conditions",
          "data",
          "networkData");
  private static final Shape CONDITION =
      Shape.of("type", "status", "reason", "message", "lastTransitionTime", "observedGeneration");
  private static final Shape NETWORK = Shape.of("interfaceName", "ips", "hardwareAddress");

  /** A report, and the node that it says it comes from. */
  public record Sent(Report report, @Nullable String node) {}

  private DriverReader() {}

  public static NodeCommand.Heartbeat heartbeat(String node, byte[] body) {
    return SmallBody.read(
        body,
        Set.of("leaseSeconds", "cleanAfter"),
        root ->
            new NodeCommand.Heartbeat(
                node,
                root.get("leaseSeconds").integer(1, MAX_LEASE_SECONDS),
                root.get("cleanAfter").integer(0, Long.MAX_VALUE)));
  }

  public static Sent report(byte[] body) {
    return SmallBody.read(
        body,
        REPORT,
        root -> {
          Report.State state = Choices.required(root.get("state"), List.of(Report.State.values()));
          Field limits = root.get("limits");
          String message =
              Stream.of("reason", "message")
                  .map(name -> text(root.get(name), MAX_MESSAGE_BYTES))
                  .filter(Objects::nonNull)
                  .collect(Collectors.joining(": "));
          return new Sent(
              new Report(
                  requireNonNullElse(state, Report.State.ALLOCATED),
                  root.get("generation").integer(0, Long.MAX_VALUE),
                  limits.isPresent() ? ChangeReader.amounts(limits) : null,
                  root.get("retryable").isTrue(),
                  root.get("used").isTrue(),
                  message.isEmpty() ? null : message,
                  status(root)),
              NameForm.DNS_SUBDOMAIN.optional(root.get("node")));
        });
  }

  private static DeviceStatus status(Field root) {
    DeviceStatus.Health health =
        Choices.optional(root.get("health"), List.of(DeviceStatus.Health.values()));
    Field healthMessage = root.get("healthMessage");
    if (healthMessage.isGiven() && !root.get("health").isGiven()) {
      healthMessage.rejectValue("needs health");
    }
    Field conditions = root.get("conditions");
    Field data = root.get("data");
    Field network = root.get("networkData");
    return new DeviceStatus(
        health,
        text(healthMessage, MAX_MESSAGE_BYTES),
        conditions.isPresent() ? conditions(conditions) : null,
        data.isPresent() && data.requireObject() ? CompactJson.of(data, MAX_DATA_BYTES) : null,
        network.isPresent() ? network(NETWORK.check(network)) : null);
  }

  private static List<DeviceStatus.Condition> conditions(Field list) {
    Set<String> types = new HashSet<>();
    return list.objects(MAX_CONDITIONS).stream()
        .map(
            each ->
                new DeviceStatus.Condition(
                    NameForm.LABEL_KEY.unique(
                        CONDITION.check(each).get("type"), types, "condition"),
                    truth(each.get("status")),
                    text(each.get("reason"), MAX_MESSAGE_BYTES),
                    text(each.get("message"), MAX_MESSAGE_BYTES),
                    Taints.time(each.get("lastTransitionTime"))))
        .toList();
  }

  private static String truth(Field status) {
    return requireNonNullElse(Choices.required(status, List.of("True", "False", "Unknown")), "");
  }

  private static DeviceStatus.Network network(Field network) {
    List<String> ips = new ArrayList<>();
    for (Field ip : network.get("ips").items(MAX_IPS)) {
      String text = ip.requiredText();
      if (text != null && !CelSelectors.isCidr(text)) {
        ip.rejectValue("must be an address with its prefix length, such as 192.0.2.5/24");
      }
      ips.add(requireNonNullElse(text, ""));
    }
    return new DeviceStatus.Network(
        text(network.get("interfaceName"), 256), ips, text(network.get("hardwareAddress"), 128));
  }

  private static @Nullable String text(Field field, int maxBytes) {
    String text = field.nonEmptyText();
    if (text != null && text.getBytes(UTF_8).length > maxBytes) {
      field.rejectValue("is longer than " + maxBytes + " bytes");
    }
    return text;
  }
}
