package dev.shareledger.manifests.document;

import dev.shareledger.domain.quantity.Quantity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A place in a document, whether or not anything is there. Null counts as absent.
 *
 * <p>Reading a value of the wrong type records a fault and gives the same as an absent one, so
 * readers carry on and find every fault. Paths are spelled out only for faults.
 */
public final class Field {
  private static final int MEMBER = -1;
  private static final int ENTRY = -2;
  // Kubernetes may raise its limits, and on some lists it has none.
  private static final int TOLERATED_EXCESS = 8;

  private final Faults faults;
  private final @Nullable Field parent;
  private final String key;
  private final int index;
  private final Object value;
  private final boolean discreet;

  private Field(Faults faults, @Nullable Field parent, String key, int index, Object value) {
    this(faults, parent, key, index, value, parent != null && parent.discreet);
  }

  private Field(
      Faults faults,
      @Nullable Field parent,
      String key,
      int index,
      Object value,
      boolean discreet) {
    this.discreet = discreet;
    this.faults = faults;
    this.parent = parent;
    this.key = key;
    this.index = index;
    this.value = value;
  }

  public static Field root(Object document, Faults faults) {
    return new Field(faults, null, "", MEMBER, document);
  }

  /** The same value, with paths that start from it. */
  public Field asRoot() {
    return root(value, faults);
  }

  /** The same, with faults of its own. */
  public Field asRoot(Faults own) {
    return root(value, own);
  }

  public Tolerance tolerance() {
    return new Tolerance(this, faults);
  }

  /**
   * The same place, within which a value that stands where an object or a list belongs is not
   * repeated in the fault. A slip in indenting can put a password there.
   */
  public Field discreet() {
    return new Field(faults, parent, key, index, value, true);
  }

  public Field get(String name) {
    return new Field(faults, this, name, MEMBER, children().getOrDefault(name, Scalar.NULL));
  }

  /** Like {@link #get}, for the key of a map. */
  public Field entry(String name) {
    return new Field(faults, this, name, ENTRY, children().getOrDefault(name, Scalar.NULL));
  }

  public String key() {
    return key;
  }

  Object value() {
    return value;
  }

  public boolean isPresent() {
    return !(value instanceof Scalar scalar && scalar.type() == Scalar.Type.NULL);
  }

  /** Whether it is present and not empty text, which Kubernetes takes for absent. */
  public boolean isGiven() {
    return isPresent() && !"".equals(value);
  }

  /** Whether it holds more than null, false, or an empty string, list or object. */
  public boolean isSet() {
    if (value instanceof Scalar scalar) {
      return scalar.isBoolean() ? scalar.isTrue() : isPresent();
    }
    if (value instanceof List<?> list) {
      return !list.isEmpty();
    }
    return value instanceof String text ? !text.isEmpty() : !children().isEmpty();
  }

  /** Checks that this is absent, or an object with no fields but the known ones. */
  public Field object(Set<String> known) {
    for (String name : checkedChildren().keySet()) {
      if (!known.contains(name)) {
        String names = known.stream().sorted().collect(Collectors.joining(", "));
        get(name)
            .tolerance()
            .reject("unknown field " + Excerpt.quoted(name) + "; the fields here are " + names);
      }
    }
    return this;
  }

  /** Checks that this is absent or an object, whatever its fields. */
  public Field anyObject() {
    checkedChildren();
    return this;
  }

  /** Whether this is an object; if not, that is a fault. */
  public boolean requireObject() {
    if (value instanceof Mapping) {
      return true;
    }
    if (isPresent()) {
      rejectStructure("an object");
    } else {
      reject("is required");
    }
    return false;
  }

  /** The fields of an object. */
  public List<Field> members() {
    return checkedChildren().keySet().stream().map(this::get).toList();
  }

  /** The entries of a map; none if there are too many. */
  public List<Field> entries(int max) {
    Map<String, Object> members = checkedChildren();
    if (members.isEmpty() || tooMany(members.size(), max)) {
      return List.of();
    }
    List<Field> entries = new ArrayList<>(members.size());
    members.forEach((name, member) -> entries.add(new Field(faults, this, name, ENTRY, member)));
    return entries;
  }

  public List<Field> items() {
    return items(Integer.MAX_VALUE);
  }

  /** Like {@link #items}, and an empty list is a fault. */
  public List<Field> nonEmptyItems(int max) {
    if (value instanceof List<?> list && list.isEmpty()) {
      reject("must not be empty");
    }
    return items(max);
  }

  /** The items of a list that are objects. Any other is a fault. */
  public List<Field> objects(int max) {
    return items(max).stream().filter(Field::requireObject).toList();
  }

  /** The items of a list; none if there are too many. */
  public List<Field> items(int max) {
    if (!(value instanceof List<?> list)) {
      rejectStructure("a list");
      return List.of();
    }
    if (tooMany(list.size(), max)) {
      return List.of();
    }
    List<Field> items = new ArrayList<>(list.size());
    for (Object item : list) {
      items.add(new Field(faults, this, "", items.size(), item));
    }
    return items;
  }

  /** Text that can be stored: PostgreSQL holds neither NUL nor half a surrogate pair. */
  public @Nullable String text() {
    String text = rawText();
    if (text == null) {
      rejectType(value instanceof Scalar ? "text (put it in quotes)" : "text");
      return null;
    }
    return isStorable(text) ? text : null;
  }

  /** Records a fault if it is not. */
  boolean isStorable(String text) {
    for (int at = 0; at < text.length(); ) {
      int point = text.codePointAt(at);
      if (point == 0 || Excerpt.isSurrogate(point)) {
        reject(Excerpt.quoted(text) + " must not contain a NUL character or an unpaired surrogate");
        return false;
      }
      at += Character.charCount(point);
    }
    return true;
  }

  /** Like {@link #text}, but Kubernetes makes no difference between empty and absent. */
  public @Nullable String nonEmptyText() {
    return "".equals(value) ? null : text();
  }

  public @Nullable String requiredText() {
    if (!isGiven()) {
      reject("is required");
      return null;
    }
    return text();
  }

  /** Text, or a bare number as it was written. */
  public @Nullable String textOrNumber() {
    return value instanceof Scalar scalar && scalar.type() == Scalar.Type.NUMBER
        ? scalar.text()
        : text();
  }

  /** Whatever text is here, fit for a message; empty if there is none. Never a fault. */
  public String excerpt() {
    String text = rawText();
    return text == null ? "" : Excerpt.name(text);
  }

  public boolean isTrue() {
    if (value instanceof Scalar scalar && scalar.isBoolean()) {
      return scalar.isTrue();
    }
    rejectType("true or false");
    return false;
  }

  public @Nullable Long integer() {
    if (value instanceof Scalar scalar && scalar.type() == Scalar.Type.NUMBER) {
      try {
        return new BigDecimal(scalar.text()).longValueExact();
      } catch (ArithmeticException | NumberFormatException e) {
        rejectValue("must be a whole number that fits in 64 bits");
        return null;
      }
    }
    rejectType("a whole number");
    return null;
  }

  public @Nullable Long integer(long min, long max) {
    Long number = integer();
    if (number != null && (number < min || number > max)) {
      rejectValue("must be from " + min + (max == Long.MAX_VALUE ? " up" : " to " + max));
    }
    return number;
  }

  /** A quantity that is not negative, from text or a bare number. */
  public @Nullable Quantity amount() {
    String text =
        value instanceof Scalar scalar && scalar.type() == Scalar.Type.NUMBER
            ? scalar.text()
            : rawText();
    if (text == null) {
      rejectType("a quantity such as 10Gi");
      return null;
    }
    return amountIn(text);
  }

  /** A quantity that is not negative, from a part of this field's text. */
  public @Nullable Quantity amountIn(String text) {
    try {
      Quantity amount = Quantity.parse(text);
      if (amount.signum() >= 0) {
        return amount;
      }
      reject((value instanceof Scalar ? text : Excerpt.quoted(text)) + " must not be negative");
    } catch (IllegalArgumentException e) {
      reject(Excerpt.sentence(e.getMessage()));
    }
    return null;
  }

  public @Nullable Quantity requiredAmount() {
    return requirePresent().amount();
  }

  /** Records a fault if this is absent. */
  public Field requirePresent() {
    if (!isPresent()) {
      reject("is required");
    }
    return this;
  }

  public void reject(String detail) {
    faults.add(this, detail);
  }

  /** Records a fault that begins with the value. */
  public void rejectValue(String predicate) {
    reject(shown() + " " + predicate);
  }

  String path() {
    if (parent == null) {
      return "body";
    }
    String above = parent.parent == null ? "" : parent.path();
    if (index == MEMBER) {
      return (above.isEmpty() ? "" : above + ".") + Excerpt.value(key);
    }
    return above + "[" + (index == ENTRY ? Excerpt.name(key) : Integer.toString(index)) + "]";
  }

  private @Nullable String rawText() {
    if (value instanceof Scalar scalar && scalar.type() == Scalar.Type.SWITCH) {
      return scalar.text();
    }
    return value instanceof String text ? text : null;
  }

  private Map<String, Object> children() {
    return value instanceof Mapping mapping ? mapping.members() : Map.of();
  }

  private Map<String, Object> checkedChildren() {
    if (!(value instanceof Mapping)) {
      rejectStructure("an object");
    }
    return children();
  }

  private boolean tooMany(int size, int usual) {
    long max = faults.isTolerant() ? (long) usual * TOLERATED_EXCESS : usual;
    if (size > max) {
      reject("has " + size + " entries; the limit is " + max);
    }
    return size > max;
  }

  private void rejectStructure(String wanted) {
    if (discreet && isPresent() && (value instanceof String || value instanceof Scalar)) {
      reject("must be " + wanted + ", not a single value");
    } else {
      rejectType(wanted);
    }
  }

  private void rejectType(String wanted) {
    if (isPresent()) {
      reject("must be " + wanted + ", not " + shown());
    }
  }

  private String shown() {
    if (value instanceof Scalar scalar) {
      return Excerpt.value(scalar.text());
    }
    if (value instanceof String text) {
      return Excerpt.quoted(text);
    }
    return value instanceof Mapping ? "an object" : "a list";
  }
}
