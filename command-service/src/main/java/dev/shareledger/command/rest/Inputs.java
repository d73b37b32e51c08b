package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.Names;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerMapping;

/** Checks names and bodies on the request's thread, and words what is wrong with them. */
public final class Inputs {
  private Inputs() {}

  /** For the busy routes, where binding {@code @PathVariable} costs as much as parsing the body. */
  static String pathVariable(HttpServletRequest request, String name) {
    Map<?, ?> variables =
        (Map<?, ?>) request.getAttribute(HandlerMapping.URI_TEMPLATE_VARIABLES_ATTRIBUTE);
    return (String) requireNonNull(requireNonNull(variables).get(name));
  }

  /** Whose place in the writer's queue a read takes. A tenant must not fill the cluster's own. */
  static String tenantOf(Scope scope) {
    return scope.only() == null ? "" : Collections.min(scope.only());
  }

  /** What a list covers: the one namespace that is named, or all that the caller may read. */
  static Scope readable(HttpServletRequest request, String cluster, @Nullable String namespace) {
    return permitted(request, Permission.READ, cluster, namespace);
  }

  static Scope permitted(
      HttpServletRequest request,
      Permission permission,
      String cluster,
      @Nullable String namespace) {
    if (namespace == null) {
      return Caller.of(request).requireSome(permission, cluster);
    }
    Caller.of(request).require(permission, cluster, namespace);
    return new Scope(Set.of(label("namespace", namespace)));
  }

  static String label(String field, String value) {
    if (!Names.isDnsLabel(value)) {
      throw Problem.invalid(
          field,
          Problem.quoted(value)
              + " must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at each end");
    }
    return value;
  }

  public static String subdomain(String field, String value) {
    if (!Names.isDnsSubdomain(value)) {
      throw Problem.invalid(
          field,
          Problem.quoted(value)
              + " must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end of each part");
    }
    return value;
  }

  static Problem problemOf(ManifestException fault) {
    return switch (fault.fault()) {
      case UNREADABLE -> Problem.unreadable(fault.getMessage());
      case TOO_LARGE -> Problem.tooLarge(fault.getMessage());
      case INVALID -> new Problem(422, "Invalid", fault.getMessage(), fault.errors());
    };
  }

  static <T> T read(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (ManifestException e) {
      throw problemOf(e);
    }
  }
}
