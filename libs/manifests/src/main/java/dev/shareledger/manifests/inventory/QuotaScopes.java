package dev.shareledger.manifests.inventory;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.workload.QuotaScope;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** Reads and writes the {@code scopes} and {@code scopeSelector} of a ResourceQuota. */
final class QuotaScopes {
  static final String BEST_EFFORT = "BestEffort";

  private static final int MAX_SCOPES = 16;
  private static final int MAX_VALUES = 256;
  private static final List<String> WITH_VALUES = List.of("PriorityClass", "VolumeAttributesClass");
  private static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  BEST_EFFORT,
                  "NotBestEffort",
                  "Terminating",
                  "NotTerminating",
                  "CrossNamespacePodAffinity"),
              WITH_VALUES.stream())
          .toList();
  private static final List<NodeSelector.Operator> OPERATORS =
      List.of(
          NodeSelector.Operator.IN,
          NodeSelector.Operator.NOT_IN,
          NodeSelector.Operator.EXISTS,
          NodeSelector.Operator.DOES_NOT_EXIST);
  private static final Shape SELECTOR = Shape.of("matchExpressions");
  private static final Shape EXPRESSION = Shape.of("scopeName", "operator", "values");

  private QuotaScopes() {}

  static List<QuotaScope> read(Field spec) {
    List<QuotaScope> scopes = new ArrayList<>();
    for (Field scope : spec.get("scopes").items(MAX_SCOPES)) {
      scopes.add(new QuotaScope(name(scope, scopes), NodeSelector.Operator.EXISTS, List.of()));
    }
    for (Field each :
        SELECTOR.check(spec.get("scopeSelector")).get("matchExpressions").objects(MAX_SCOPES)) {
      scopes.add(expression(each, name(EXPRESSION.check(each).get("scopeName"), scopes)));
    }
    if (scopes.size() > MAX_SCOPES) {
      spec.reject("has " + scopes.size() + " scopes; the limit is " + MAX_SCOPES);
    }
    return scopes;
  }

  private static String name(Field field, List<QuotaScope> earlier) {
    String name = requireNonNullElse(Choices.required(field, NAMES), "");
    for (QuotaScope scope : earlier) {
      if (name.equals("Not" + scope.name()) || scope.name().equals("Not" + name)) {
        field.rejectValue("contradicts the scope " + scope.name());
      }
    }
    return name;
  }

  private static QuotaScope expression(Field expression, String name) {
    NodeSelector.Operator operator =
        Choices.required(
            expression.get("operator"),
            name.isEmpty() || WITH_VALUES.contains(name)
                ? OPERATORS
                : List.of(NodeSelector.Operator.EXISTS));
    Field values = expression.get("values");
    boolean listing =
        operator == NodeSelector.Operator.IN || operator == NodeSelector.Operator.NOT_IN;
    if (operator != null && listing != values.isSet()) {
      values.reject((listing ? "is required" : "must be empty") + " with the operator " + operator);
    }
    return new QuotaScope(
        name,
        requireNonNullElse(operator, NodeSelector.Operator.EXISTS),
        values.items(MAX_VALUES).stream().map(NameForm.DNS_SUBDOMAIN::required).toList());
  }

  /** Those that a plain scope can express are written so, as far as that keeps their order. */
  static void write(JsonGenerator out, List<QuotaScope> scopes) {
    List<String> plain =
        scopes.stream()
            .takeWhile(scope -> scope.operator() == NodeSelector.Operator.EXISTS)
            .map(QuotaScope::name)
            .toList();
    Output.listUnlessEmpty(out, "scopes", plain);
    if (plain.size() < scopes.size()) {
      out.writeObjectPropertyStart("scopeSelector");
      Output.objects(
          out,
          "matchExpressions",
          scopes.subList(plain.size(), scopes.size()),
          scope -> {
            out.writeStringProperty("scopeName", scope.name());
            out.writeStringProperty("operator", scope.operator().toString());
            Output.listUnlessEmpty(out, "values", scope.values());
          });
      out.writeEndObject();
    }
  }
}
