package dev.shareledger.mirror.objects;

import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.mirror.ObjectRef;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonFactory;

/**
 * Copies an object from a stream, without what may hold secrets or only churns. It names what to
 * drop, not what to keep, so that the ledger learns of the fields of a newer Kubernetes.
 */
public final class Pruner {
  public static final JsonFactory JSON =
      JsonFactory.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  /** Kubernetes stores at most 1.5 MiB. */
  static final int MAX_OBJECT_BYTES = 4 << 20;

  private static final int MAX_DEPTH = 32;
  private static final Set<String> CONTAINER =
      Set.of(
          "env",
          "envFrom",
          "command",
          "args",
          "lifecycle",
          "livenessProbe",
          "readinessProbe",
          "startupProbe",
          "securityContext",
          "volumeMounts");
  private static final Set<String> CONTAINER_STATUS =
      Set.of(
          "state",
          "lastState",
          "ready",
          "started",
          "restartCount",
          "image",
          "imageID",
          "containerID",
          "user",
          "volumeMounts");

  /** By the name of the member or list that holds them. */
  private static final Map<String, Set<String>> DROPPED =
      Map.ofEntries(
          Map.entry("", Set.of("parameters")),
          Map.entry("metadata", Set.of("managedFields", "resourceVersion")),
          Map.entry("spec", Set.of("config", "ephemeralContainers", "imagePullSecrets")),
          Map.entry("devices", Set.of("config")),
          Map.entry("csi", Set.of("volumeAttributes")),
          Map.entry("flexVolume", Set.of("options")),
          Map.entry("containers", CONTAINER),
          Map.entry("initContainers", CONTAINER),
          Map.entry(
              "status",
              Set.of(
                  "images",
                  "devices",
                  "ephemeralContainerStatuses",
                  "podIP",
                  "podIPs",
                  "hostIP",
                  "hostIPs")),
          Map.entry("conditions", Set.of("lastHeartbeatTime", "lastProbeTime")),
          Map.entry("containerStatuses", CONTAINER_STATUS),
          Map.entry("initContainerStatuses", CONTAINER_STATUS));

  private static final Set<String> ANNOTATIONS =
      Set.of(
          StorageClass.DEFAULT,
          "volume.beta.kubernetes.io/storage-class",
          "kubernetes.io/config.mirror");

  private final JsonParser in;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(2048);
  private final JsonGenerator out = JSON.createGenerator(ObjectWriteContext.empty(), bytes);
  private final Map<String, String> metadata = new HashMap<>();
  private String kind;
  private String apiVersion;
  private boolean allocated;
  private boolean ended;

  private Pruner(JsonParser in, String kind, String apiVersion) {
    this.in = in;
    this.kind = kind;
    this.apiVersion = apiVersion;
  }

  /** Reads the object that the parser is at. The kind and version are for one that names none. */
  public static KubeObject object(JsonParser in, String kind, String apiVersion) {
    return new Pruner(in, kind, apiVersion).read(null);
  }

  /** Reads an object that may be a list, whose items are handed over one by one. */
  public static KubeObject list(JsonParser in, Consumer<KubeObject> items) {
    return new Pruner(in, "", "").read(items);
  }

  /** The kind of the items of a list such as PodList, which do not repeat it. */
  public static String itemKind(String listKind) {
    return listKind.replaceFirst("List$", "");
  }

  private KubeObject read(@Nullable Consumer<KubeObject> items) {
    if (in.currentToken() != JsonToken.START_OBJECT) {
      throw new StreamReadException(in, "expected an object with a kind");
    }
    out.writeStartObject();
    for (String name = in.nextName(); name != null; name = in.nextName()) {
      JsonToken token = in.nextToken();
      if (name.equals("kind") && token == JsonToken.VALUE_STRING) {
        kind = in.getString();
      } else if (name.equals("apiVersion") && token == JsonToken.VALUE_STRING) {
        apiVersion = in.getString();
      } else if (name.equals("kind") || name.equals("apiVersion")) {
        in.skipChildren();
      } else if (items != null && name.equals("items") && token == JsonToken.START_ARRAY) {
        while (in.nextToken() != JsonToken.END_ARRAY) {
          items.accept(object(in, itemKind(kind), apiVersion));
        }
      } else {
        member("", name, 1);
      }
    }
    out.writeStringProperty("kind", kind)
        .writeStringProperty("apiVersion", apiVersion)
        .writeEndObject()
        .close();
    return new KubeObject(
        kind,
        apiVersion,
        said("namespace"),
        said("name"),
        said("uid"),
        said("resourceVersion"),
        kind.equals(ObjectRef.POD) ? !ended : allocated,
        bytes.toByteArray());
  }

  private String said(String name) {
    return metadata.getOrDefault(name, "");
  }

  private void member(String holder, String name, int depth) {
    if (depth == 2
        && holder.equals("metadata")
        && in.currentToken().isScalarValue()
        && in.currentToken() != JsonToken.VALUE_NULL) {
      metadata.put(name, in.getString());
    }
    if (depth == 2 && holder.equals("status")) {
      allocated |= name.equals("allocation");
      ended |=
          name.equals("phase")
              && in.currentToken() == JsonToken.VALUE_STRING
              && in.getString().matches("Succeeded|Failed");
    }
    boolean dropped =
        holder.equals("annotations")
            ? !ANNOTATIONS.contains(name) && !name.startsWith("shareledger.dev/")
            : DROPPED.getOrDefault(holder, Set.of()).contains(name);
    if (dropped) {
      in.skipChildren();
    } else {
      out.writeName(name);
      value(name, depth);
    }
  }

  private void value(String name, int depth) {
    JsonToken token = in.currentToken();
    if (depth > MAX_DEPTH) {
      in.skipChildren();
      out.writeNull();
    } else if (token == JsonToken.START_OBJECT) {
      out.writeStartObject();
      for (String member = in.nextName(); member != null; member = in.nextName()) {
        in.nextToken();
        member(name, member, depth + 1);
      }
      out.writeEndObject();
    } else if (token == JsonToken.START_ARRAY) {
      out.writeStartArray();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        value(name, depth + 1);
      }
      out.writeEndArray();
    } else {
      out.copyCurrentEventExact(in);
    }
    if (bytes.size() > MAX_OBJECT_BYTES) {
      throw new StreamReadException(
          in, "an object is larger than " + (MAX_OBJECT_BYTES >> 20) + " MiB");
    }
  }
}
