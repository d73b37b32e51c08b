package dev.shareledger.manifests.schema;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads maps of amounts by the name of a node's resource. Kubernetes keeps them to a thousandth.
 */
public final class ResourceLists {
  private static final int MAX_OF_NODE = 256;
  private static final int MAX_OF_CONTAINER = 32;
  private static final int SCALE = 3;
  private static final String HUGE_PAGES = "hugepages-";
  private static final Set<String> STANDARD =
      Set.of(Resources.CPU, Resources.MEMORY, "ephemeral-storage");

  private ResourceLists() {}

  /** Takes any qualified name. */
  public static Map<String, Quantity> any(Field map) {
    return read(map, MAX_OF_NODE, (entry, amount) -> NameForm.LABEL_KEY.key(entry));
  }

  /** Takes only what a container can ask for, in amounts that it can have. */
  public static Map<String, Quantity> ofContainer(Field map) {
    return read(map, MAX_OF_CONTAINER, ResourceLists::checkForContainer);
  }

  private static Map<String, Quantity> read(Field map, int max, BiConsumer<Field, Quantity> check) {
    Map<String, Quantity> amounts = new HashMap<>();
    for (Field entry : map.entries(max)) {
      Quantity given = requireNonNullElse(entry.requiredAmount(), Quantity.ZERO);
      Quantity amount = given.withValue(given.value().setScale(SCALE, RoundingMode.UP));
      check.accept(entry, amount);
      amounts.put(entry.key(), amount);
    }
    return amounts;
  }

  private static void checkForContainer(Field entry, Quantity amount) {
    String name = entry.key();
    if (Resources.isExtended(name)) {
      (name.contains("kubernetes.io/") ? NameForm.LABEL_KEY : NameForm.EXTENDED_RESOURCE)
          .key(entry);
      if (!isMultiple(amount, Quantity.ONE)) {
        entry.rejectValue("must be a whole number");
      }
    } else if (Resources.isHugePages(name)) {
      Quantity page = pageSize(name);
      if (page == null) {
        entry.reject(
            Excerpt.quoted(name) + " must end in the size of a page, as hugepages-2Mi does");
      } else if (!isMultiple(amount, page)) {
        entry.tolerance().rejectValue("must be a whole number of pages of " + page);
      }
    } else if (!STANDARD.contains(name)) {
      NameForm.LABEL_KEY.key(entry);
      entry
          .tolerance()
          .reject(
              Excerpt.quoted(name)
                  + " must be cpu, memory, ephemeral-storage, hugepages-<size> or a name with a domain, such as example.com/gpu");
    }
  }

  private static @Nullable Quantity pageSize(String name) {
    try {
      Quantity size = Quantity.parse(name.substring(HUGE_PAGES.length()));
      return NameForm.LABEL_KEY.accepts(name) && size.signum() > 0 && isMultiple(size, Quantity.ONE)
          ? size
          : null;
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  private static boolean isMultiple(Quantity amount, Quantity step) {
    return amount.value().remainder(step.value()).signum() == 0;
  }
}
