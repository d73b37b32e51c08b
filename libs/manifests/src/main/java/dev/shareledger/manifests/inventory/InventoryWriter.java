package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.manifests.claim.ClaimSpecWriter;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Taints;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes applied objects in their Kubernetes v1 shape. */
public final class InventoryWriter {
  private InventoryWriter() {}

  /** Takes a writer of properties for its status, if the ledger has any to add. */
  public static void write(
      JsonGenerator out, Stored<?> stored, @Nullable Consumer<JsonGenerator> status) {
    InventoryObject object = stored.object();
    out.writeStartObject();
    out.writeStringProperty("apiVersion", apiVersion(object));
    out.writeStringProperty("kind", object.kind().toString());
    out.writeObjectPropertyStart("metadata");
    out.writeStringProperty("name", object.name());
    if (object instanceof InventoryObject.Namespaced within) {
      out.writeStringProperty("namespace", within.namespace());
    }
    out.writeStringProperty("uid", stored.uid());
    out.writeStringProperty("resourceVersion", Long.toString(stored.version()));
    out.writeStringProperty("creationTimestamp", Output.timestamp(stored.createdAt()));
    Output.mapUnlessEmpty(out, "labels", object.labels());
    if (object instanceof DeviceClass deviceClass) {
      Output.mapUnlessEmpty(out, "annotations", DeviceClasses.annotations(deviceClass));
    } else if (object instanceof StorageClass storageClass && storageClass.isDefault()) {
      Output.map(out, "annotations", Map.of(StorageClass.DEFAULT, "true"));
    }
    out.writeEndObject();
    if (object instanceof RuntimeClass runtime) {
      PodClasses.write(out, runtime);
    } else if (object instanceof PriorityClass priority) {
      PodClasses.write(out, priority);
    } else if (object instanceof StorageClass storageClass) {
      StorageKinds.write(out, storageClass);
    } else if (!(object instanceof Namespace)) {
      out.writeObjectPropertyStart("spec");
      spec(out, object);
      out.writeEndObject();
    }
    if (object instanceof Node || status != null) {
      out.writeObjectPropertyStart("status");
      if (object instanceof Node node) {
        Output.map(out, "capacity", node.capacity());
        // Written even when empty: if absent, it would read back as the capacity.
        Output.map(out, "allocatable", node.allocatable());
      }
      if (status != null) {
        status.accept(out);
      }
      out.writeEndObject();
    }
    out.writeEndObject();
  }

  /** Writes the property {@code attributes}, unless there are none. */
  public static void attributes(JsonGenerator out, Device device) {
    SliceWriter.attributes(out, device);
  }

  private static String apiVersion(InventoryObject object) {
    if (object instanceof DeviceTaintRule rule) {
      return TaintRules.apiVersion(rule);
    }
    return requireNonNullElse(InventoryReader.onlyVersion(object.kind()), DraVersion.V1.toString());
  }

  private static void spec(JsonGenerator out, InventoryObject object) {
    if (object instanceof Node node) {
      node(out, node);
    } else if (object instanceof DeviceClass deviceClass) {
      DeviceClasses.write(out, deviceClass);
    } else if (object instanceof ResourceSlice slice) {
      SliceWriter.write(out, slice);
    } else if (object instanceof DeviceTaintRule rule) {
      TaintRules.write(out, rule);
    } else if (object instanceof ClaimTemplate template) {
      out.writeObjectPropertyStart("metadata");
      Output.mapUnlessEmpty(out, "labels", template.claimLabels());
      out.writeEndObject();
      ClaimSpecWriter.write(out, template.spec());
    } else if (object instanceof ResourceQuota quota) {
      Output.map(out, "hard", quota.hard());
      QuotaScopes.write(out, quota.scopes());
    } else if (object instanceof LimitRange range) {
      LimitRanges.write(out, range);
    } else if (object instanceof PodGroup group) {
      PodGroups.write(out, group);
    } else if (object instanceof DisruptionBudget budget) {
      DisruptionBudgets.write(out, budget);
    } else {
      StorageKinds.writeSpec(out, object);
    }
  }

  private static void node(JsonGenerator out, Node node) {
    Output.flagIfTrue(out, "unschedulable", node.unschedulable());
    Output.objectsUnlessEmpty(
        out,
        "taints",
        node.taints(),
        taint -> Taints.write(out, new Taint(taint.key(), taint.value(), taint.effect(), null)));
  }
}
