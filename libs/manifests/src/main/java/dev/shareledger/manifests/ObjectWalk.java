package dev.shareledger.manifests;

import dev.shareledger.manifests.ManifestException.Fault;
import dev.shareledger.manifests.document.Documents;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.RepeatedKeys;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the objects of one body, inside lists too, and says which of them each fault is in. */
final class ObjectWalk {
  private static final String LIST = "List";
  private static final Set<String> LIST_FIELDS = Set.of("apiVersion", "kind", "metadata", "items");

  /** Reads one object. */
  interface Visitor {
    /** The source is how errors name the object, such as {@code document 2 (Node/node-a)}. */
    void visit(Field root, String kind, String apiVersion, String source);
  }

  /** What a typed list says of its items: the API server leaves their kind and version out. */
  private record Implied(@Nullable String kind, @Nullable String apiVersion) {
    static final Implied NOTHING = new Implied(null, null);
  }

  private final Documents documents;
  private final int maxObjects;
  private final Visitor visitor;
  private final Faults faults;
  private int objects;
  private boolean listed;

  private ObjectWalk(Documents documents, int maxObjects, Faults faults, Visitor visitor) {
    this.faults = faults;
    this.documents = documents;
    this.maxObjects = maxObjects;
    this.visitor = visitor;
  }

  /**
   * Visits every object, and then throws if there was a fault or no object.
   *
   * @return whether the body has several documents or a list
   */
  static boolean visit(Documents documents, int maxObjects, Visitor visitor) {
    return visit(documents, maxObjects, new Faults(), visitor);
  }

  static boolean visit(Documents documents, int maxObjects, Faults faults, Visitor visitor) {
    return new ObjectWalk(documents, maxObjects, faults, visitor).walk();
  }

  private boolean walk() {
    int number = 0;
    for (Object root : documents.roots()) {
      number++;
      read(Field.root(root, faults), "document " + number, Implied.NOTHING);
    }
    if (objects == 0 && faults.count() == 0) {
      faults.add("body", "holds no object; send a manifest, several documents or a List");
    }
    if (faults.count() > 0) {
      throw faults.toException();
    }
    return listed || number > 1;
  }

  private void read(Field root, String place, Implied implied) {
    int before = faults.count();
    String kind = root.requireObject() ? textOr(root.get("kind"), implied.kind()) : null;
    if (kind != null && isList(root, kind)) {
      readList(root, kind, place);
      return;
    }
    if (++objects > maxObjects) {
      throw new ManifestException(
          Fault.TOO_LARGE, "The body holds more than " + maxObjects + " objects; split it.");
    }
    if (documents.repeatsKeys()) {
      RepeatedKeys.rejectWithin(root);
    }
    String source = place;
    if (kind != null) {
      String name = root.get("metadata").get("name").excerpt();
      source += " (" + Excerpt.name(kind) + (name.isEmpty() ? "" : "/" + name) + ")";
      String apiVersion = textOr(root.get("apiVersion"), implied.apiVersion());
      if (apiVersion != null) {
        visitor.visit(root, kind, apiVersion, source);
      }
    }
    faults.nameObjectSince(before, source);
  }

  private static boolean isList(Field root, String kind) {
    return kind.equals(LIST)
        || (kind.endsWith(LIST)
            && (root.get("items").isPresent() || EntryReader.isModelled(itemKind(kind))));
  }

  private static String itemKind(String listKind) {
    return listKind.substring(0, listKind.length() - LIST.length());
  }

  private void readList(Field list, String kind, String place) {
    listed = true;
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

  private static @Nullable String textOr(Field field, @Nullable String implied) {
    return implied != null && !field.isPresent() ? implied : field.requiredText();
  }
}
