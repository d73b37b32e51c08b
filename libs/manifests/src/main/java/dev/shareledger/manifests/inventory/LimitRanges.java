package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.ResourceLists;
import dev.shareledger.manifests.schema.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JsonGenerator;

/** Reads the spec of a LimitRange with Kubernetes' defaults, and writes it. */
final class LimitRanges {
  private static final int MAX_ITEMS = 16;
  private static final String CONTAINER = "Container";
  private static final String POD = "Pod";
  private static final String VOLUME = "PersistentVolumeClaim";
  private static final String MIN = "min";
  private static final String MAX = "max";
  private static final String LIMIT = "default";
  private static final String REQUEST = "defaultRequest";
  private static final String RATIO = "maxLimitRequestRatio";

  /** No amount may exceed one that comes later. */
  private static final List<String> ASCENDING = List.of(MIN, REQUEST, LIMIT, MAX);

  private static final Shape SPEC = Shape.of("limits");
  private static final Shape ITEM = Shape.of("type", MIN, MAX, LIMIT, REQUEST, RATIO);

  private LimitRanges() {}

  static LimitRange read(Field spec, String namespace, String name, Map<String, String> labels) {
    Set<String> types = new HashSet<>();
    return new LimitRange(
        namespace,
        name,
        labels,
        SPEC.check(spec).get("limits").objects(MAX_ITEMS).stream()
            .map(item -> item(ITEM.check(item), types))
            .toList());
  }

  private static LimitRange.Item item(Field item, Set<String> types) {
    String type = NameForm.LABEL_KEY.unique(item.get("type"), types, "type");
    if (!type.isEmpty() && !type.contains("/")) {
      Choices.optional(item.get("type"), List.of(CONTAINER, POD, VOLUME));
    }
    Map<String, Map<String, Quantity>> given = new HashMap<>();
    for (String part : ASCENDING) {
      Field map = item.get(part);
      given.put(
          part,
          type.equals(CONTAINER) || type.equals(POD)
              ? ResourceLists.ofContainer(map)
              : ResourceLists.any(map));
      if (type.equals(POD) && part.startsWith(LIMIT) && map.isSet()) {
        map.reject("must be left out for the type Pod");
      }
    }
    checkOrder(item, given);
    Map<String, Quantity> min = requireNonNull(given.get(MIN));
    Map<String, Quantity> max = requireNonNull(given.get(MAX));
    Map<String, Quantity> limit = requireNonNull(given.get(LIMIT));
    Map<String, Quantity> request = requireNonNull(given.get(REQUEST));
    if (type.equals(CONTAINER)) {
      max.forEach(limit::putIfAbsent);
      limit.forEach(request::putIfAbsent);
      min.forEach(request::putIfAbsent);
    } else if (type.equals(VOLUME) && !min.containsKey("storage") && !max.containsKey("storage")) {
      item.reject("needs min.storage or max.storage for the type " + VOLUME);
    }
    LimitRange.Item read =
        new LimitRange.Item(type, min, max, limit, request, ResourceLists.any(item.get(RATIO)));
    checkRatios(item.get(RATIO), read);
    checkOvercommit(item.get(REQUEST), read);
    return read;
  }

  // Before the defaults, which keep the order, so that a fault names only what was written.
  private static void checkOrder(Field item, Map<String, Map<String, Quantity>> given) {
    Map<String, String> lastPart = new HashMap<>();
    Map<String, Quantity> lastAmount = new HashMap<>();
    for (String part : ASCENDING) {
      requireNonNull(given.get(part))
          .forEach(
              (resource, amount) -> {
                String lowerPart = lastPart.put(resource, part);
                Quantity lower = lastAmount.put(resource, amount);
                if (lower != null && lower.exceeds(amount)) {
                  item.get(part)
                      .entry(resource)
                      .reject(amount + " must not be below the " + lowerPart + " of " + lower);
                }
              });
    }
  }

  private static void checkRatios(Field map, LimitRange.Item item) {
    item.maxLimitRequestRatio()
        .forEach(
            (resource, ratio) -> {
              Quantity min = item.min().get(resource);
              Quantity max = item.max().get(resource);
              if (Quantity.ONE.exceeds(ratio)) {
                map.entry(resource).reject(ratio + " must be at least 1");
              } else if (min != null
                  && max != null
                  && ratio.value().multiply(min.value()).compareTo(max.value()) > 0) {
                map.entry(resource)
                    .reject(ratio + " must not exceed max / min, which is " + max + " / " + min);
              }
            });
  }

  private static void checkOvercommit(Field map, LimitRange.Item item) {
    item.defaultRequest()
        .forEach(
            (resource, request) -> {
              Quantity limit = item.defaultLimit().get(resource);
              if ((Resources.isExtended(resource) || Resources.isHugePages(resource))
                  && limit != null
                  && !limit.equals(request)) {
                map.entry(resource)
                    .reject(
                        request
                            + " must equal the default of "
                            + limit
                            + ", since it cannot be overcommitted");
              }
            });
  }

  static void write(JsonGenerator out, LimitRange range) {
    Output.objects(
        out,
        "limits",
        range.limits(),
        item -> {
          out.writeStringProperty("type", item.type());
          Output.mapUnlessEmpty(out, MIN, item.min());
          Output.mapUnlessEmpty(out, MAX, item.max());
          Output.mapUnlessEmpty(out, LIMIT, item.defaultLimit());
          Output.mapUnlessEmpty(out, REQUEST, item.defaultRequest());
          Output.mapUnlessEmpty(out, RATIO, item.maxLimitRequestRatio());
        });
  }
}
