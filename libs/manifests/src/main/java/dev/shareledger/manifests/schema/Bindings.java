package dev.shareledger.manifests.schema;

import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.manifests.document.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The binding conditions of a device, which an allocation's result repeats. */
public final class Bindings {
  public static final String READY = "bindingConditions";
  public static final String FAILED = "bindingFailureConditions";
  private static final int MAX_CONDITIONS = 4;

  private Bindings() {}

  /** Null if the device or result has none. */
  public static @Nullable BindingConditions read(Field holder) {
    Field ready = holder.get(READY);
    Field failed = holder.get(FAILED);
    Set<String> earlier = new HashSet<>();
    BindingConditions conditions =
        new BindingConditions(names(ready, earlier), names(failed, earlier));
    if (ready.isSet() && !failed.isSet()) {
      failed.reject("is required with " + READY);
    } else if (failed.isSet() && !ready.isSet()) {
      ready.reject("is required with " + FAILED);
    }
    return ready.isSet() ? conditions : null;
  }

  private static List<String> names(Field list, Set<String> earlier) {
    return list.items(MAX_CONDITIONS).stream()
        .map(item -> NameForm.LABEL_KEY.unique(item, earlier, "condition"))
        .toList();
  }

  public static void write(JsonGenerator out, @Nullable BindingConditions conditions) {
    if (conditions != null) {
      Output.listUnlessEmpty(out, READY, conditions.ready());
      Output.listUnlessEmpty(out, FAILED, conditions.failed());
    }
  }
}
