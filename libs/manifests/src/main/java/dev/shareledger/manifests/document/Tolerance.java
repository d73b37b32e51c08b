package dev.shareledger.manifests.document;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Faults in one field that do not stop a mirror: Kubernetes has admitted the object, and its
 * holdings count whatever else it says. For any other reader they are ordinary faults.
 */
public final class Tolerance {
  private final Field field;
  private final Faults faults;

  Tolerance(Field field, Faults faults) {
    this.field = field;
    this.faults = faults;
  }

  public boolean applies() {
    return faults.isTolerant();
  }

  public void reject(String detail) {
    if (applies()) {
      faults.passOver(field);
    } else {
      field.reject(detail);
    }
  }

  public void rejectValue(String predicate) {
    if (applies()) {
      faults.passOver(field);
    } else {
      field.rejectValue(predicate);
    }
  }

  /** What a reader makes of the field; empty if it finds a fault that is tolerated. */
  public <T> Optional<T> read(Function<Field, @Nullable T> reader) {
    int before = faults.count();
    T value = reader.apply(field);
    if (applies() && faults.count() > before) {
      faults.backTo(before);
      faults.passOver(field);
      return Optional.empty();
    }
    return Optional.ofNullable(value);
  }

  /** The same for each object of a list. */
  public <T> List<T> readEach(int max, Function<Field, @Nullable T> reader) {
    return field.objects(max).stream()
        .flatMap(each -> each.tolerance().read(reader).stream())
        .toList();
  }
}
