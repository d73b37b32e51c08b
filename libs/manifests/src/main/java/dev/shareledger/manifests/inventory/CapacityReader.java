package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a capacity and checks its request policy, in exact arithmetic. */
final class CapacityReader {
  private static final int MAX_VALID_VALUES = 10;
  private static final Shape CAPACITY = Shape.of("value", "requestPolicy");
  private static final Shape POLICY = Shape.of("default", "validValues", "validRange");
  private static final Shape RANGE = Shape.of("min", "max", "step");

  // Either is null if it is missing or faulty; the rules that need it are then left out.
  private final @Nullable Quantity total;
  private final @Nullable Quantity defaultAmount;
  private final Field policy;

  private CapacityReader(@Nullable Quantity total, Field policy) {
    this.total = total;
    this.policy = policy;
    this.defaultAmount = withinTotal(policy.get("default"), total);
  }

  static Optional<Capacity> read(Field capacity, boolean shareable) {
    if (!capacity.requireObject()) {
      return Optional.empty();
    }
    Quantity total = CAPACITY.check(capacity).get("value").requiredAmount();
    Field field = POLICY.check(capacity.get("requestPolicy"));
    if (field.isPresent() && !shareable) {
      field.tolerance().reject("needs allowMultipleAllocations: true on its device");
    }
    RequestPolicy policy =
        field.isPresent()
            ? field
                .tolerance()
                .read(given -> new CapacityReader(total, given).policy())
                .orElse(null)
            : null;
    return total == null ? Optional.empty() : Optional.of(new Capacity(total, policy));
  }

  private RequestPolicy policy() {
    Field values = policy.get("validValues");
    Field range = policy.get("validRange");
    if (values.isSet() && range.isPresent()) {
      policy.reject("may have validValues or validRange, not both");
    }
    if ((values.isSet() || range.isPresent()) && !policy.get("default").isPresent()) {
      policy.get("default").reject("is required with validValues or validRange");
    }
    return new RequestPolicy(
        defaultAmount, validValues(values), range.isPresent() ? range(range) : null);
  }

  private List<Quantity> validValues(Field list) {
    List<Quantity> values = new ArrayList<>();
    Quantity previous = null;
    for (Field item : list.items(MAX_VALID_VALUES)) {
      Quantity value = requiredWithinTotal(item);
      if (value != null) {
        if (previous != null && !value.exceeds(previous)) {
          item.rejectValue("must be greater than the value before it, " + previous);
        }
        values.add(value);
        previous = value;
      }
    }
    if (defaultAmount != null && !values.isEmpty() && !values.contains(defaultAmount)) {
      list.reject(values + " must contain the default, " + defaultAmount);
    }
    return values;
  }

  private RequestPolicy.@Nullable Range range(Field range) {
    Quantity min = requiredWithinTotal(RANGE.check(range).get("min"));
    Quantity max = withinTotal(range.get("max"), total);
    Quantity step = range.get("step").amount();
    if (step != null && step.isZero()) {
      range.get("step").rejectValue("must be greater than zero");
      step = null;
    }
    if (min == null) {
      return null;
    }
    if (max != null && min.exceeds(max)) {
      range.get("max").rejectValue("must not be below the minimum, " + min);
    }
    if (defaultAmount != null && min.exceeds(defaultAmount)) {
      policy.get("default").rejectValue("must not be below the minimum, " + min);
    }
    if (defaultAmount != null && max != null && defaultAmount.exceeds(max)) {
      policy.get("default").rejectValue("must not exceed the maximum, " + max);
    }
    RequestPolicy.Range sizes = new RequestPolicy.Range(min, max, step);
    if (step != null) {
      Field field = range.get("step");
      if (total != null && min.plus(step).exceeds(total)) {
        field.rejectValue("plus the minimum, " + min + ", must not exceed the capacity, " + total);
      }
      checkOnGrid(field, sizes, "default", defaultAmount);
      checkOnGrid(field, sizes, "maximum", max);
    }
    return sizes;
  }

  private static void checkOnGrid(
      Field step, RequestPolicy.Range sizes, String name, @Nullable Quantity amount) {
    if (amount != null && amount.exceeds(sizes.min()) && !sizes.roundUp(amount).equals(amount)) {
      step.rejectValue(
          "must lead in whole steps from the minimum, "
              + sizes.min()
              + ", to the "
              + name
              + ", "
              + amount);
    }
  }

  private @Nullable Quantity requiredWithinTotal(Field field) {
    return withinTotal(field.requirePresent(), total);
  }

  private static @Nullable Quantity withinTotal(Field field, @Nullable Quantity total) {
    Quantity amount = field.amount();
    if (amount != null && total != null && amount.exceeds(total)) {
      field.rejectValue("must not exceed the capacity, " + total);
    }
    return amount;
  }
}
