package dev.shareledger.audit.console.page;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Part of an answer. Paths are parted by dots, and what is not there reads as empty. */
public record Doc(JsonNode node) {
  public static final Doc NONE = new Doc(MissingNode.getInstance());

  public Doc at(String path) {
    JsonNode found = node;
    for (String name : path.split("\\.")) {
      found = found.isArray() && name.equals("0") ? found.path(0) : found.path(name);
    }
    return new Doc(found);
  }

  /** For a name that may have dots in it. */
  public Doc member(String name) {
    return new Doc(node.path(name));
  }

  public boolean isPresent() {
    return !node.isMissingNode() && !node.isNull();
  }

  public boolean has(String path) {
    return at(path).isPresent();
  }

  public String text() {
    return !isPresent() ? "" : node.isValueNode() ? node.asString() : node.toString();
  }

  public String text(String path) {
    return at(path).text();
  }

  public long number(String path) {
    return at(path).node.asLong(0);
  }

  public boolean is(String path) {
    return at(path).node.asBoolean(false);
  }

  public List<Doc> list(String path) {
    JsonNode found = at(path).node;
    return found.isArray() ? found.valueStream().map(Doc::new).toList() : List.of();
  }

  public List<Doc> items() {
    return list("items");
  }

  public Map<String, Doc> map(String path) {
    Map<String, Doc> members = new LinkedHashMap<>();
    at(path)
        .node
        .properties()
        .forEach(member -> members.put(member.getKey(), new Doc(member.getValue())));
    return members;
  }

  public String pretty() {
    return node.toPrettyString();
  }
}
