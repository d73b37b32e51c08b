package dev.shareledger.domain.event;

import dev.shareledger.domain.inventory.Kind;
import org.jspecify.annotations.Nullable;

/** Whose an event is, and the path of what it is about. */
final class Subjects {
  private Subjects() {}

  static String ofClaim(String namespace, String name) {
    return "namespaces/" + namespace + "/claims/" + name;
  }

  static String ofPod(String namespace, String name) {
    return "namespaces/" + namespace + "/pods/" + name;
  }

  static String ofRollout(String namespace, String name) {
    return "namespaces/" + namespace + "/rollouts/" + name;
  }

  static String ofObject(Kind kind, String key) {
    return kind.isNamespaced()
        ? "namespaces/" + key.replace("/", "/" + kind.plural() + "/")
        : kind.plural() + "/" + key;
  }

  static @Nullable String tenantOf(Kind kind, String key) {
    if (kind.isNamespaced()) {
      return key.substring(0, key.indexOf('/'));
    }
    return kind == Kind.NAMESPACE ? key : null;
  }

  static String ofFreeze(@Nullable String namespace) {
    return namespace == null ? "freeze" : "namespaces/" + namespace + "/freeze";
  }
}
