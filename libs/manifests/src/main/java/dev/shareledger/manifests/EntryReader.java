package dev.shareledger.manifests;

import dev.shareledger.domain.command.Manifest;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.manifests.ManifestException.Fault;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Documents;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.RepeatedKeys;
import dev.shareledger.manifests.inventory.InventoryReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the objects of one body, inside lists too, and hands each to the reader of its kind. */
final class EntryReader {
  private static final int MAX_OBJECTS = 10_000;
  private static final String LIST = "List";
  private static final Pattern KIND_SYNTAX = Pattern.compile("[A-Za-z][A-Za-z0-9-]{0,62}");
  private static final Set<String> LIST_FIELDS = Set.of("apiVersion", "kind", "metadata", "items");
  private static final Map<String, Kind> KINDS =
      Arrays.stream(Kind.values())
          .collect(Collectors.toUnmodifiableMap(Kind::toString, kind -> kind));

  /** What a typed list says of its items: the API server leaves their kind and version out. */
  private record Implied(@Nullable String kind, @Nullable String apiVersion) {
    static final Implied NOTHING = new Implied(null, null);
  }

  private final CelSelectors selectors;
  private final Faults faults = new Faults();
  private final List<Entry> entries = new ArrayList<>();
  private boolean repeatsKeys;
  private int objects;

  EntryReader(CelSelectors selectors) {
    this.selectors = selectors;
  }

  List<Entry> read(Documents documents) {
    repeatsKeys = documents.repeatsKeys();
    int number = 0;
    for (Object root : documents.roots()) {
      number++;
      read(Field.root(root, faults), "document " + number, Implied.NOTHING);
    }
    if (entries.isEmpty() && faults.count() == 0) {
      faults.add("body", "holds no object; send a manifest, several documents or a List");
    }
    if (faults.count() > 0) {
      throw faults.toException();
    }
    return List.copyOf(entries);
  }

  private void read(Field root, String place, Implied implied) {
    int before = faults.count();
    String kind = root.requireObject() ? textOr(root.get("kind"), implied.kind()) : null;
    if (kind != null && isList(root, kind)) {
      readList(root, kind, place);
      return;
    }
    if (++objects > MAX_OBJECTS) {
      throw new ManifestException(
          Fault.TOO_LARGE, "The body holds more than " + MAX_OBJECTS + " objects; split it.");
    }
    if (repeatsKeys) {
      RepeatedKeys.rejectWithin(root);
    }
    String source = place;
    if (kind != null) {
      String name = root.get("metadata").get("name").excerpt();
      source += " (" + Excerpt.name(kind) + (name.isEmpty() ? "" : "/" + name) + ")";
      String apiVersion = textOr(root.get("apiVersion"), implied.apiVersion());
      if (apiVersion != null) {
        readObject(root, kind, apiVersion, source);
      }
    }
    faults.nameObjectSince(before, source);
  }

  private static boolean isList(Field root, String kind) {
    return kind.equals(LIST)
        || (kind.endsWith(LIST)
            && (root.get("items").isPresent() || KINDS.containsKey(itemKind(kind))));
  }

  private static String itemKind(String listKind) {
    return listKind.substring(0, listKind.length() - LIST.length());
  }

  private void readList(Field list, String kind, String place) {
    int before = faults.count();
    list.object(LIST_FIELDS);
    RepeatedKeys.rejectAt(list);
    RepeatedKeys.rejectWithin(list.get("metadata"));
    Implied implied =
        kind.equals(LIST)
            ? Implied.NOTHING
            : new Implied(itemKind(kind), list.get("apiVersion").text());
    List<Field> items = list.get("items").items();
    faults.nameObjectSince(before, place + " (" + Excerpt.name(kind) + ")");
    for (int i = 0; i < items.size(); i++) {
      read(items.get(i).asRoot(), place + ", item " + (i + 1), implied);
    }
  }

  private void readObject(Field root, String kind, String apiVersion, String source) {
    Kind modelled = KINDS.get(kind);
    if (modelled == null) {
      checkSpelling(root.get("kind"), kind);
      entries.add(skipped(root.get("metadata"), Excerpt.name(kind)));
      return;
    }
    Manifest manifest = InventoryReader.read(root, modelled, apiVersion, source, selectors);
    if (manifest != null) {
      entries.add(new Entry(kind, null, manifest.object().name(), manifest, null));
    }
  }

  // A slip in a kind must not pass for a kind of someone else's, and leave the object unapplied.
  private static void checkSpelling(Field field, String kind) {
    for (Kind known : Kind.values()) {
      if (kind.equalsIgnoreCase(known.toString()) || kind.equalsIgnoreCase(known.plural())) {
        field.reject(Excerpt.quoted(kind) + " must be spelt " + known);
      }
    }
    if (!KIND_SYNTAX.matcher(kind).matches()) {
      field.reject(Excerpt.quoted(kind) + " must be the name of a kind, such as ResourceSlice");
    }
  }

  private static Entry skipped(Field metadata, String kind) {
    String namespace = metadata.get("namespace").excerpt();
    String why =
        kind.equals("ResourceClaim")
            ? "A ResourceClaim is allocated, not applied: send it to POST /namespaces/{ns}/claims"
                + " (shareledger allocate)."
            : "The kind " + kind + " is not modelled, so nothing of it is kept.";
    return new Entry(
        kind, namespace.isEmpty() ? null : namespace, metadata.get("name").excerpt(), null, why);
  }

  private static @Nullable String textOr(Field field, @Nullable String implied) {
    return implied != null && !field.isPresent() ? implied : field.requiredText();
  }
}
