package dev.shareledger.domain.device;

import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One term of a Kubernetes node selector. A node must meet all of it, and none meets an empty one.
 */
public record NodeSelector(
    @Sparse List<Requirement> matchExpressions, @Sparse List<Requirement> matchFields) {
  /** The only field that a term can test. */
  public static final String NAME_FIELD = "metadata.name";

  public NodeSelector {
    matchExpressions = List.copyOf(matchExpressions);
    matchFields = List.copyOf(matchFields);
  }

  /** Prints as Kubernetes spells it. */
  public enum Operator {
    IN("In"),
    NOT_IN("NotIn"),
    EXISTS("Exists"),
    DOES_NOT_EXIST("DoesNotExist"),
    GT("Gt"),
    LT("Lt");

    private final String label;

    Operator(String label) {
      this.label = label;
    }

    @Override
    public String toString() {
      return label;
    }
  }

  /** A test of one label or field. */
  public record Requirement(String key, Operator operator, @Sparse List<String> values) {
    public Requirement {
      values = List.copyOf(values);
    }

    public boolean isMetBy(@Nullable String actual) {
      if (actual == null) {
        return operator == Operator.NOT_IN || operator == Operator.DOES_NOT_EXIST;
      }
      return switch (operator) {
        case IN -> values.contains(actual);
        case NOT_IN -> !values.contains(actual);
        case EXISTS -> true;
        case DOES_NOT_EXIST -> false;
        case GT -> compare(actual) > 0;
        case LT -> compare(actual) < 0;
      };
    }

    /** Zero unless both are integers, since neither is then the greater. */
    private int compare(String actual) {
      try {
        return values.size() == 1
            ? Long.compare(Long.parseLong(actual), Long.parseLong(values.get(0)))
            : 0;
      } catch (NumberFormatException e) {
        return 0;
      }
    }
  }

  public static NodeSelector ofNode(String node) {
    return new NodeSelector(
        List.of(), List.of(new Requirement(NAME_FIELD, Operator.IN, List.of(node))));
  }

  /** Whether a node meets one of the terms, or there are none. */
  public static boolean anyOf(List<NodeSelector> terms, String node, Map<String, String> labels) {
    return terms.isEmpty() || terms.stream().anyMatch(term -> term.matches(node, labels));
  }

  public boolean matches(String node, Map<String, String> labels) {
    for (Requirement requirement : matchExpressions) {
      if (!requirement.isMetBy(labels.get(requirement.key()))) {
        return false;
      }
    }
    for (Requirement requirement : matchFields) {
      if (!requirement.isMetBy(node)) {
        return false;
      }
    }
    return !matchExpressions.isEmpty() || !matchFields.isEmpty();
  }

  /** The term that both must meet, with no requirement twice. */
  public NodeSelector and(NodeSelector other) {
    return new NodeSelector(
        Stream.concat(matchExpressions.stream(), other.matchExpressions.stream())
            .distinct()
            .toList(),
        Stream.concat(matchFields.stream(), other.matchFields.stream()).distinct().toList());
  }
}
