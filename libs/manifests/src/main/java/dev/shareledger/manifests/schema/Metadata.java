package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an object's metadata beside its name. Annotations can hold secrets, and the log
 * is permanent, so they and the fields that a server sets are accepted and dropped.
 */
public record Metadata(@Nullable String uid, Map<String, String> labels) {
  /** Begins the annotations that are settings of the ledger's. */
  public static final String OWN_PREFIX = "shareledger.dev/";

  private static final int MAX_LABELS = 1024;
  private static final int MAX_UID_LENGTH = 128;
  private static final Shape SHAPE =
      Shape.of("name", "generateName", "namespace", "uid", "labels")
          .with("annotations", "finalizers", "ownerReferences", "managedFields", "selfLink")
          .with("resourceVersion", "generation", "creationTimestamp")
          .with("deletionTimestamp", "deletionGracePeriodSeconds");

  public static Metadata read(Field metadata) {
    return read(metadata, Set.of());
  }

  /** The settings are those of the ledger's own annotations that the caller reads. */
  public static Metadata read(Field metadata, Set<String> settings) {
    Field uidField = SHAPE.check(metadata).get("uid");
    String uid = uidField.nonEmptyText();
    if (uid != null && uid.length() > MAX_UID_LENGTH) {
      uidField.rejectValue("is longer than " + MAX_UID_LENGTH + " characters");
    }
    return new Metadata(uid, labels(metadata, settings));
  }

  /** Reads the labels, and refuses an annotation that looks like a setting but is none. */
  public static Map<String, String> labels(Field metadata, Set<String> settings) {
    for (Field annotation : metadata.get("annotations").entries(Integer.MAX_VALUE)) {
      String key = annotation.key();
      if (key.regionMatches(true, 0, OWN_PREFIX, 0, OWN_PREFIX.length())
          && !settings.contains(key)) {
        annotation
            .tolerance()
            .reject(
                Excerpt.quoted(key)
                    + " is not a setting; "
                    + (settings.isEmpty()
                        ? "only a DeviceClass has any"
                        : "there are "
                            + Choices.listed(settings.stream().sorted().toList(), "and")));
      }
    }
    return labelMap(metadata.get("labels"));
  }

  /** Reads labels, or a selector that lists some. */
  public static Map<String, String> labelMap(Field map) {
    Map<String, String> labels = new HashMap<>();
    for (Field label : map.entries(MAX_LABELS)) {
      labels.put(
          NameForm.LABEL_KEY.key(label),
          Objects.requireNonNullElse(NameForm.LABEL_VALUE.optional(label), ""));
    }
    return labels;
  }

  /** The object's own namespace, or else the fallback. */
  public static String namespaceOr(Field metadata, String fallback) {
    Field field = metadata.get("namespace");
    String namespace = Objects.requireNonNullElse(field.nonEmptyText(), fallback);
    NameForm.DNS_LABEL.check(field, namespace);
    return namespace;
  }

  /** The object may repeat the route's namespace, but not contradict it. */
  public static void checkNamespace(Field metadata, String route) {
    Field field = metadata.get("namespace");
    NameForm.DNS_LABEL.check(field, route);
    String given = field.nonEmptyText();
    if (given != null && !given.equals(route)) {
      field.rejectValue("differs from the namespace of the request, " + Excerpt.quoted(route));
    }
  }
}
