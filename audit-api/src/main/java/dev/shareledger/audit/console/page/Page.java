package dev.shareledger.audit.console.page;

import dev.shareledger.web.problem.Problem;
import java.util.Map;
import java.util.Set;

/** A page of a cluster, at {@code /console/<cluster>/<name>}. Each is a bean. */
public interface Page {
  String name();

  /** Any other is refused. */
  Set<String> parameters();

  View show(Visit visit);

  /** Takes a form whose sender has been checked. */
  default View submit(Visit visit, Map<String, String> form) {
    throw new Problem(405, "MethodNotAllowed", "This page takes no form.");
  }
}
