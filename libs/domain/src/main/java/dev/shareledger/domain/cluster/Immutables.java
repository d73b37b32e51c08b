package dev.shareledger.domain.cluster;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.value.FieldError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Says which fields of an applied object may not change. */
final class Immutables {
  private Immutables() {}

  static List<FieldError> errors(InventoryObject old, InventoryObject object, String source) {
    List<FieldError> errors = new ArrayList<>(0);
    if (old instanceof ResourceSlice before && object instanceof ResourceSlice after) {
      BiConsumer<String, Function<ResourceSlice, String>> check =
          (field, value) -> {
            if (!value.apply(before).equals(value.apply(after))) {
              errors.add(
                  new FieldError(
                      field, changed(value.apply(before), value.apply(after), "slice"), source));
            }
          };
      check.accept("spec.driver", ResourceSlice::driver);
      check.accept("spec.pool.name", slice -> slice.pool().name());
      check.accept("spec.nodeName", slice -> requireNonNullElse(slice.nodeName(), ""));
    } else if (old instanceof PodGroup before
        && object instanceof PodGroup after
        && !(before.claims().equals(after.claims())
            && Objects.equals(before.minCount(), after.minCount()))) {
      errors.add(new FieldError("spec", differs("group"), source));
    } else if (old instanceof VolumeClaim before
        && object instanceof VolumeClaim after
        && before.volumeName() != null
        && !before.volumeName().equals(after.volumeName())) {
      errors.add(
          new FieldError(
              "spec.volumeName",
              changed(before.volumeName(), requireNonNullElse(after.volumeName(), ""), "claim"),
              source));
    } else if (old instanceof PersistentVolume before
        && object instanceof PersistentVolume after
        && !Objects.equals(before.source(), after.source())) {
      errors.add(
          new FieldError(
              "spec",
              "has another driver or handle than the applied volume; delete the volume first",
              source));
    } else if (old instanceof PriorityClass before
        && object instanceof PriorityClass after
        && before.value() != after.value()) {
      errors.add(
          new FieldError(
              "value",
              "cannot change from "
                  + before.value()
                  + " to "
                  + after.value()
                  + "; delete the class first",
              source));
    } else if (old instanceof ClaimTemplate before
        && object instanceof ClaimTemplate after
        && !(before.spec().equals(after.spec())
            && before.claimLabels().equals(after.claimLabels()))) {
      errors.add(new FieldError("spec", differs("template"), source));
    }
    return errors;
  }

  private static String changed(String from, String to, String thing) {
    return "cannot change from \"" + from + "\" to \"" + to + "\"; delete the " + thing + " first";
  }

  private static String differs(String thing) {
    return "differs from that of the applied "
        + thing
        + ", and cannot change; delete the "
        + thing
        + " first";
  }
}
