package dev.shareledger.domain.value;

import org.jspecify.annotations.Nullable;

/**
 * One fault in a user's input.
 *
 * @param field the path as Kubernetes spells it, such as {@code spec.devices[0].capacity[memory]}
 * @param detail what is wrong, naming the value
 * @param object which object of several, such as {@code document 2 (Node/node-a)}
 */
public record FieldError(String field, String detail, @Nullable String object) {
  public FieldError(String field, String detail) {
    this(field, detail, null);
  }
}
