package dev.shareledger.manifests;

import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.command.PodManifest;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Documents;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.inventory.InventoryReader;
import dev.shareledger.manifests.pod.PodReader;
import dev.shareledger.manifests.schema.DraVersion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hands each object of a body that is applied to the reader of its kind. */
final class EntryReader {
  private static final int MAX_OBJECTS = 10_000;
  private static final Pattern KIND_SYNTAX = Pattern.compile("[A-Za-z][A-Za-z0-9-]{0,62}");
  private static final Map<String, Kind> KINDS =
      Arrays.stream(Kind.values())
          .collect(Collectors.toUnmodifiableMap(Kind::toString, kind -> kind));
  private static final List<String> MODELLED =
      Stream.concat(KINDS.keySet().stream(), Stream.of(ClaimReader.KIND, PodReader.KIND))
          .sorted()
          .toList();

  private final CelSelectors selectors;
  private final String namespace;
  private final List<Entry> entries = new ArrayList<>();

  /** The namespace is for objects that need one and name none. */
  EntryReader(CelSelectors selectors, String namespace) {
    this.selectors = selectors;
    this.namespace = namespace;
  }

  static boolean isModelled(String kind) {
    return MODELLED.contains(kind);
  }

  List<Entry> read(Documents documents) {
    ObjectWalk.visit(documents, MAX_OBJECTS, this::readObject);
    return List.copyOf(entries);
  }

  private void readObject(Field root, String kind, String apiVersion, String source) {
    Kind applied = KINDS.get(kind);
    if (applied != null) {
      InventoryReader reader = new InventoryReader(root, apiVersion, selectors);
      Manifest manifest = reader.read(applied, namespace, source);
      if (manifest != null) {
        InventoryObject object = manifest.object();
        String within = object instanceof InventoryObject.Namespaced its ? its.namespace() : null;
        entries.add(new Entry(kind, within, object.name(), manifest, null, null, null));
      }
    } else if (kind.equals(ClaimReader.KIND)) {
      DraVersion version = DraVersion.of(root, apiVersion);
      if (version != null) {
        ClaimManifest read = new ClaimReader(root, version, selectors).applied(namespace, source);
        entries.add(
            new Entry(kind, read.claim().namespace(), read.claim().name(), null, read, null, null));
      }
    } else if (kind.equals(PodReader.KIND)) {
      PodManifest read = new PodReader(root, apiVersion).applied(namespace, source);
      entries.add(
          new Entry(kind, read.pod().namespace(), read.pod().name(), null, null, read, null));
    } else {
      checkForeign(root, kind, apiVersion);
      entries.add(skipped(root.get("metadata"), Excerpt.name(kind)));
    }
  }

  // A slip in a kind must not pass for a kind of someone else's, and leave the object unapplied.
  private static void checkForeign(Field root, String kind, String apiVersion) {
    Field field = root.get("kind");
    for (String known : MODELLED) {
      if (Stream.of("", "s", "es").anyMatch(ending -> kind.equalsIgnoreCase(known + ending))) {
        field.reject(Excerpt.quoted(kind) + " must be spelt " + known);
        return;
      }
    }
    if (!KIND_SYNTAX.matcher(kind).matches()) {
      field.reject(Excerpt.quoted(kind) + " must be the name of a kind, such as ResourceSlice");
    } else if (apiVersion.startsWith(DraVersion.GROUP)
        && !kind.equals("ResourcePoolStatusRequest")
        && DraVersion.of(root, apiVersion) != null) {
      field.reject(Excerpt.quoted(kind) + " is not a kind of " + apiVersion);
    }
  }

  private static Entry skipped(Field metadata, String kind) {
    String namespace = metadata.get("namespace").excerpt();
    return new Entry(
        kind,
        namespace.isEmpty() ? null : namespace,
        metadata.get("name").excerpt(),
        null,
        null,
        null,
        "The kind " + kind + " is not modelled, so nothing of it is kept.");
  }
}
