package dev.shareledger.command.rest;

import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import jakarta.servlet.http.HttpServletRequest;

/** The pod, rollout or claim that a path names, once its caller and its names have been checked. */
record Addressed(Caller caller, String cluster, String namespace, String name) {
  static Addressed of(HttpServletRequest request, Permission permission) {
    Caller.of(request)
        .require(
            permission,
            Inputs.pathVariable(request, "cluster"),
            Inputs.pathVariable(request, "namespace"));
    return unchecked(request);
  }

  /** For a caller whose right is not by namespace, and has been checked already. */
  static Addressed unchecked(HttpServletRequest request) {
    return new Addressed(
        Caller.of(request),
        Inputs.pathVariable(request, "cluster"),
        Inputs.label("namespace", Inputs.pathVariable(request, "namespace")),
        Inputs.subdomain("name", Inputs.pathVariable(request, "name")));
  }

  /** The namespaces whose objects a refusal may name. */
  Scope readable() {
    return caller.namespaces(Permission.READ, cluster);
  }
}
