package dev.shareledger.manifests.schema;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.NodeSelector.Operator;
import dev.shareledger.domain.device.NodeSelector.Requirement;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The node selector of a slice, a device or an allocation, which has one term, or of a pod. */
public final class NodeSelectors {
  private static final int MAX_REQUIREMENTS = 64;
  private static final int MAX_VALUES = 1024;
  private static final int MAX_TERMS = 32;
  private static final Shape SELECTOR = Shape.of("nodeSelectorTerms");
  private static final Shape TERM = Shape.of("matchExpressions", "matchFields");
  private static final Shape OF_LABELS = Shape.of("matchLabels", "matchExpressions");
  private static final Shape REQUIREMENT = Shape.of("key", "operator", "values");
  private static final List<Operator> ON_LABELS = List.of(Operator.values());
  private static final List<Operator> ON_FIELDS = List.of(Operator.IN, Operator.NOT_IN);

  private NodeSelectors() {}

  public static NodeSelector read(Field selector) {
    Field list = SELECTOR.check(selector).get("nodeSelectorTerms");
    List<Field> terms = list.items();
    if (terms.size() != 1) {
      list.reject("must have exactly one term, not " + terms.size());
      return new NodeSelector(List.of(), List.of());
    }
    return term(terms.get(0));
  }

  /** The terms of a pod's required node affinity; none if it has none. */
  public static List<NodeSelector> readTerms(Field selector) {
    if (!selector.isPresent()) {
      return List.of();
    }
    return SELECTOR
        .check(selector)
        .get("nodeSelectorTerms")
        .requirePresent()
        .nonEmptyItems(MAX_TERMS)
        .stream()
        .map(NodeSelectors::term)
        .toList();
  }

  /** A label selector, which has the same requirements but for the comparisons. */
  public static List<Requirement> readOfLabels(Field selector) {
    List<Requirement> all = new ArrayList<>();
    new TreeMap<>(Metadata.labelMap(OF_LABELS.check(selector).get("matchLabels")))
        .forEach((key, value) -> all.add(new Requirement(key, Operator.IN, List.of(value))));
    all.addAll(
        requirements(
            selector.get("matchExpressions"),
            each -> onLabel(each, ON_LABELS.subList(0, ON_LABELS.indexOf(Operator.GT)))));
    return all;
  }

  private static NodeSelector term(Field term) {
    TERM.check(term);
    return new NodeSelector(
        requirements(term.get("matchExpressions"), each -> onLabel(each, ON_LABELS)),
        requirements(term.get("matchFields"), NodeSelectors::onField));
  }

  private static List<Requirement> requirements(Field list, Function<Field, Requirement> reader) {
    return list.objects(MAX_REQUIREMENTS).stream().map(REQUIREMENT::check).map(reader).toList();
  }

  private static Requirement onLabel(Field requirement, List<Operator> operators) {
    String key = NameForm.LABEL_KEY.required(requirement.get("key"));
    Operator operator = Choices.required(requirement.get("operator"), operators);
    Field list = requirement.get("values");
    List<String> values =
        list.items(MAX_VALUES).stream()
            .map(item -> requireNonNullElse(NameForm.LABEL_VALUE.optional(item), ""))
            .toList();
    if (operator == null) {
      return new Requirement(key, Operator.IN, values);
    }
    String fault =
        switch (operator) {
          case IN, NOT_IN -> list.isSet() ? null : "is required";
          case EXISTS, DOES_NOT_EXIST -> list.isSet() ? "must be empty" : null;
          case GT, LT ->
              isOneNumber(list, values)
                  ? null
                  : Excerpt.value(values.toString()) + " must be one whole number, as text,";
        };
    if (fault != null) {
      list.reject(fault + " with the operator " + operator);
    }
    return new Requirement(key, operator, values);
  }

  // A bare number has been refused as such already.
  private static boolean isOneNumber(Field list, List<String> values) {
    return values.size() == 1
        && requireNonNullElse(list.items().get(0).textOrNumber(), "").matches("[0-9]{1,18}");
  }

  private static Requirement onField(Field requirement) {
    Choices.required(requirement.get("key"), List.of(NodeSelector.NAME_FIELD));
    Operator operator = Choices.required(requirement.get("operator"), ON_FIELDS);
    Field list = requirement.get("values");
    List<String> values = list.items().stream().map(NameForm.DNS_SUBDOMAIN::required).toList();
    if (values.size() != 1) {
      list.reject("must have exactly one node's name, not " + values.size());
    }
    return new Requirement(
        NodeSelector.NAME_FIELD, requireNonNullElse(operator, Operator.IN), values);
  }

  public static void write(JsonGenerator out, @Nullable NodeSelector selector) {
    if (selector != null) {
      writeTerms(out, "nodeSelector", List.of(selector));
    }
  }

  public static void writeTerms(JsonGenerator out, String name, List<NodeSelector> terms) {
    out.writeObjectPropertyStart(name);
    Output.objects(
        out,
        "nodeSelectorTerms",
        terms,
        term -> {
          write(out, "matchExpressions", term.matchExpressions());
          write(out, "matchFields", term.matchFields());
        });
    out.writeEndObject();
  }

  public static void write(JsonGenerator out, String name, List<Requirement> requirements) {
    Output.objectsUnlessEmpty(
        out,
        name,
        requirements,
        requirement -> {
          out.writeStringProperty("key", requirement.key());
          out.writeStringProperty("operator", requirement.operator().toString());
          Output.listUnlessEmpty(out, "values", requirement.values());
        });
  }
}
