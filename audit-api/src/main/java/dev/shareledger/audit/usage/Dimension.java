package dev.shareledger.audit.usage;

import dev.shareledger.audit.query.Goods;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Something that usage is grouped by.
 *
 * @param key the label's, if it is a label
 */
record Dimension(Kind kind, String key) {
  static final Dimension TENANT = new Dimension(Kind.TENANT, "");

  private static final int MAX_DIMENSIONS = 8;
  private static final Pattern LABEL =
      Pattern.compile(
          "(label|tenantLabel):((?:[a-z0-9][-a-z0-9.]{0,252}/)?[A-Za-z0-9][-\\w.]{0,62})");

  enum Kind {
    TENANT("tenant"),
    CLASS("class"),
    CLAIM("claim"),
    POD("pod"),
    NODE("node"),
    LABEL("label"),
    TENANT_LABEL("tenantLabel");

    private final String word;

    Kind(String word) {
      this.word = word;
    }
  }

  /**
   * Reads a list such as {@code class,label:team}. A claim's or pod's name needs its tenant beside
   * it.
   */
  static List<Dimension> parse(String list, Goods goods) {
    List<Kind> kinds =
        goods == Goods.NODES
            ? List.of(Kind.TENANT, Kind.NODE, Kind.POD)
            : List.of(Kind.TENANT, Kind.CLASS, Kind.CLAIM);
    Set<Dimension> given = new LinkedHashSet<>();
    for (String word : list.split(",", -1)) {
      if (!given.add(parseOne(word.strip(), kinds))) {
        throw Problem.invalid("groupBy", "names " + Problem.quoted(word) + " twice");
      }
    }
    if (given.size() > MAX_DIMENSIONS) {
      throw Problem.invalid(
          "groupBy", "names " + given.size() + " things; the limit is " + MAX_DIMENSIONS);
    }
    List<Dimension> dimensions = new ArrayList<>(given);
    int holder =
        dimensions.indexOf(new Dimension(goods == Goods.NODES ? Kind.POD : Kind.CLAIM, ""));
    if (holder >= 0 && !given.contains(TENANT)) {
      dimensions.add(holder, TENANT);
    }
    return List.copyOf(dimensions);
  }

  private static Dimension parseOne(String word, List<Kind> kinds) {
    Matcher label = LABEL.matcher(word);
    if (label.matches()) {
      return new Dimension(
          label.group(1).equals(Kind.LABEL.word) ? Kind.LABEL : Kind.TENANT_LABEL, label.group(2));
    }
    return kinds.stream()
        .filter(kind -> kind.word.equals(word))
        .map(kind -> new Dimension(kind, ""))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.invalid(
                    "groupBy",
                    Problem.quoted(word)
                        + " is not one of "
                        + kinds.stream().map(kind -> kind.word + ", ").collect(Collectors.joining())
                        + "label:KEY, tenantLabel:KEY"));
  }

  /** As it is written in {@code groupBy}, and as a row names it. */
  @Override
  public String toString() {
    return key.isEmpty() ? kind.word : kind.word + ":" + key;
  }
}
