package dev.shareledger.manifests.claim;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.claim.Claim;
import dev.shareledger.domain.claim.Course;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.Resize;
import dev.shareledger.manifests.schema.Output;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes what has become of a claim and its shares since their grant. */
public final class LifeWriter {
  private LifeWriter() {}

  /** As {@code status.ledger.state} has it. */
  public static String stateOf(Claim claim) {
    Course.Ending ending = claim.course().ending();
    if (ending == null) {
      return "Allocated";
    }
    return ending.keptUntil() == null ? "Releasing" : "Failed";
  }

  /** Writes the properties of {@code status.ledger}. */
  static void ledger(JsonGenerator out, Claim claim, @Nullable Claim target) {
    Course course = claim.course();
    out.writeStringProperty("state", stateOf(claim));
    out.writeBooleanProperty("ready", claim.ready());
    Output.textUnlessNull(out, "basis", claim.adopted() ? "adopted" : null);
    placement(out, claim);
    if (course.requeues() > 0) {
      out.writeNumberProperty("requeues", course.requeues());
    }
    if (course.expiry() != null) {
      out.writeNumberProperty("ttlSeconds", course.expiry().ttlSeconds());
      Output.textUnlessNull(out, "expiresAt", course.expiry().at());
    }
    if (course.eviction() != null) {
      out.writeObjectPropertyStart("eviction");
      eviction(out, course.eviction());
      out.writeEndObject();
    }
    if (course.ending() != null) {
      Output.textUnlessNull(out, "cause", course.ending().cause());
      Output.textUnlessNull(out, "detail", course.ending().detail());
      Output.textUnlessNull(out, "endedAt", course.ending().at());
    }
    if (target != null) {
      out.writeObjectPropertyStart("migration");
      Output.textUnlessNull(out, "until", requireNonNull(target.course().migration()).until());
      placement(out, target);
      out.writeEndObject();
    }
  }

  public static void eviction(JsonGenerator out, Course.Eviction eviction) {
    out.writeStringProperty("shareId", eviction.shareId());
    out.writeStringProperty("taint", eviction.taint());
    Output.textUnlessNull(out, "rule", eviction.rule());
    Output.textUnlessNull(out, "at", eviction.at());
  }

  private static void placement(JsonGenerator out, Claim claim) {
    Output.textUnlessNull(out, "node", claim.node());
    Output.objects(
        out,
        "shares",
        claim.shares(),
        share -> share(out, share, claim.lifeOf(share), claim.statusOf(share)));
  }

  private static void share(JsonGenerator out, Share share, Life life, DeviceStatus status) {
    out.writeStringProperty("id", share.id());
    out.writeStringProperty("state", life.state().toString());
    ClaimWriter.requestAndDevice(out, share);
    Output.map(out, "requested", share.requested());
    Output.map(out, "granted", shown(share, share.granted()));
    out.writeNumberProperty("policyVersion", share.policyVersion());
    out.writeStringProperty("enforcement", share.termsOrNone().enforcement());
    out.writeNumberProperty("generation", life.generation());
    Output.mapUnlessEmpty(out, "limits", shown(share, requireNonNullElse(life.limits(), Map.of())));
    Resize resize = life.resizing();
    if (resize != null && life.releasingSince() == null) {
      out.writeObjectPropertyStart("resize");
      Output.map(out, "requested", resize.size().requested());
      Output.map(out, "granted", shown(share, resize.size().granted()));
      Output.textUnlessNull(out, "until", resize.until());
      out.writeEndObject();
    }
    Output.mapUnlessEmpty(
        out,
        "charged",
        life.resize() == null ? Map.of() : shown(share, share.atMost(life.resize()).granted()));
    Output.flagIfTrue(out, "freed", life.freed());
    Output.textUnlessNull(out, "message", life.message());
    Output.textUnlessNull(out, "retryAt", life.retryAt());
    Output.listUnlessEmpty(out, "flags", life.flags());
    DeviceStatus current = current(life, status);
    Output.textUnlessNull(out, "health", current.health());
    Output.textUnlessNull(out, "healthMessage", current.healthMessage());
  }

  /** What was last said of a device's health no longer holds once its node is lost. */
  public static DeviceStatus current(Life life, DeviceStatus status) {
    return life.lostAt() != null && status.health() != null
        ? status.updatedBy(new DeviceStatus(DeviceStatus.Health.UNKNOWN, null, null, null, null))
        : status;
  }

  /** Without the capacities that the share's tenant may not read. */
  public static Map<String, Quantity> shown(Share share, Map<String, Quantity> amounts) {
    List<String> hidden = share.termsOrNone().hidden();
    if (hidden.isEmpty()) {
      return amounts;
    }
    Map<String, Quantity> shown = new TreeMap<>(amounts);
    hidden.forEach(name -> shown.remove(QualifiedNames.spelling(shown, share.driver(), name)));
    return shown;
  }

  /** Writes {@code status.devices}, unless no driver has said anything that belongs there. */
  static void devices(JsonGenerator out, Claim claim) {
    if (claim.course().statuses().isEmpty()) {
      return;
    }
    List<Share> described =
        claim.held().stream()
            .filter(
                share -> {
                  DeviceStatus status = claim.statusOf(share);
                  return status.conditions() != null
                      || status.data() != null
                      || status.networkData() != null;
                })
            .toList();
    Output.objectsUnlessEmpty(
        out,
        "devices",
        described,
        share -> {
          DeviceStatus status = claim.statusOf(share);
          ClaimWriter.device(out, share.deviceId());
          Output.textUnlessNull(out, "shareID", share.shared() ? share.id() : null);
          Output.objectsUnlessEmpty(
              out,
              "conditions",
              requireNonNullElse(status.conditions(), List.<DeviceStatus.Condition>of()),
              each -> condition(out, each));
          if (status.data() != null) {
            out.writeName("data");
            out.writeRawValue(status.data());
          }
          network(out, status.networkData());
        });
  }

  public static void condition(JsonGenerator out, DeviceStatus.Condition condition) {
    out.writeStringProperty("type", condition.type());
    out.writeStringProperty("status", condition.status());
    Output.textUnlessNull(out, "reason", condition.reason());
    Output.textUnlessNull(out, "message", condition.message());
    Output.textUnlessNull(out, "lastTransitionTime", condition.lastTransitionTime());
  }

  /** Writes the property {@code networkData}, if there is any. */
  public static void network(JsonGenerator out, DeviceStatus.@Nullable Network network) {
    if (network != null) {
      out.writeObjectPropertyStart("networkData");
      Output.textUnlessNull(out, "interfaceName", network.interfaceName());
      Output.listUnlessEmpty(out, "ips", network.ips());
      Output.textUnlessNull(out, "hardwareAddress", network.hardwareAddress());
      out.writeEndObject();
    }
  }
}
