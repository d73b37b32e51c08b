package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of an object's metadata beside its name. Annotations can hold secrets, and the log
 * is permanent, so they and the fields that a server sets are accepted and dropped.
 */
public record Metadata(@Nullable String uid, Map<String, String> labels) {
  private static final int MAX_LABELS = 1024;
  private static final int MAX_UID_LENGTH = 128;
  private static final Shape SHAPE =
      Shape.of("name", "generateName", "namespace", "uid", "labels")
          .with("annotations", "finalizers", "ownerReferences", "managedFields", "selfLink")
          .with("resourceVersion", "generation", "creationTimestamp")
          .with("deletionTimestamp", "deletionGracePeriodSeconds");

  public static Metadata read(Field metadata) {
    SHAPE.check(metadata);
    Field uidField = metadata.get("uid");
    String uid = uidField.nonEmptyText();
    if (uid != null && uid.length() > MAX_UID_LENGTH) {
      uidField.rejectValue("is longer than " + MAX_UID_LENGTH + " characters");
    }
    Map<String, String> labels = new HashMap<>();
    for (Field label : metadata.get("labels").entries(MAX_LABELS)) {
      labels.put(
          NameForm.LABEL_KEY.key(label),
          Objects.requireNonNullElse(NameForm.LABEL_VALUE.optional(label), ""));
    }
    return new Metadata(uid, labels);
  }
}
