package dev.shareledger.manifests.schema;

import dev.shareledger.manifests.document.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a field that holds one of a few words. Each choice is spelt as it prints. */
public final class Choices {
  private Choices() {}

  /** Null if the field is absent or empty, or with a fault recorded. */
  public static <T> @Nullable T optional(Field field, List<T> choices) {
    String text = field.nonEmptyText();
    if (text == null) {
      return null;
    }
    for (T choice : choices) {
      if (choice.toString().equals(text)) {
        return choice;
      }
    }
    field.rejectValue("must be " + listed(choices, "or"));
    return null;
  }

  /** Null only with a fault recorded. */
  public static <T> @Nullable T required(Field field, List<T> choices) {
    if (!field.isGiven()) {
      field.reject("is required, and must be " + listed(choices, "or"));
    }
    return optional(field, choices);
  }

  /** Such as {@code a, b or c}. */
  public static String listed(List<?> choices, String conjunction) {
    List<String> words = choices.stream().map(Object::toString).toList();
    int last = words.size() - 1;
    return last == 0
        ? words.get(0)
        : String.join(", ", words.subList(0, last)) + " " + conjunction + " " + words.get(last);
  }
}
