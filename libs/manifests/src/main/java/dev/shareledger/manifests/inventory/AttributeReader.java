package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.manifests.cel.Semver;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.Shape;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one attribute of a device: a value, or a list of them. */
final class AttributeReader {
  /** The most values of all of a device's attributes together. */
  static final int MAX_VALUES = 48;

  private static final int MAX_VALUE_BYTES = 64;
  private static final List<String> FIELDS =
      List.of("int", "bool", "string", "version", "ints", "bools", "strings", "versions");
  private static final Shape ATTRIBUTE = Shape.of(FIELDS.toArray(String[]::new));

  private AttributeReader() {}

  static Optional<Attribute> read(Field attribute) {
    if (!attribute.requireObject()) {
      return Optional.empty();
    }
    List<Field> given =
        ATTRIBUTE.check(attribute).members().stream()
            .filter(field -> field.isPresent() && FIELDS.contains(field.key()))
            .toList();
    if (given.size() != 1) {
      attribute.reject(
          "must have exactly one of " + Choices.listed(FIELDS, "and") + ", not " + given.size());
      return Optional.empty();
    }
    Field field = given.get(0);
    Attribute.Type type =
        Stream.of(Attribute.Type.values())
            .filter(each -> field.key().startsWith(each.toString()))
            .findAny()
            .orElseThrow();
    if (field.key().equals(type.toString())) {
      return value(type, field).map(value -> new Attribute(type, value));
    }
    List<String> values =
        field.nonEmptyItems(MAX_VALUES).stream()
            .flatMap(item -> value(type, item.requirePresent()).stream())
            .toList();
    return values.isEmpty() ? Optional.empty() : Optional.of(Attribute.listOf(type, values));
  }

  private static Optional<String> value(Attribute.Type type, Field field) {
    Object value =
        switch (type) {
          case INT -> field.integer();
          case BOOL -> field.isTrue();
          case STRING -> shortText(field);
          case VERSION -> version(field);
        };
    return Optional.ofNullable(value).map(Object::toString);
  }

  private static @Nullable String shortText(Field field) {
    String text = field.text();
    if (text != null && text.getBytes(StandardCharsets.UTF_8).length > MAX_VALUE_BYTES) {
      field.rejectValue("is longer than " + MAX_VALUE_BYTES + " bytes");
      return null;
    }
    return text;
  }

  private static @Nullable String version(Field field) {
    String text = shortText(field);
    if (text != null && Semver.parse(text) == null) {
      field.rejectValue("must be a semantic version such as 1.2.3 or 1.2.3-rc.1");
    }
    return text;
  }
}
