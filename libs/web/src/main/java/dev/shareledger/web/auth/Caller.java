package dev.shareledger.web.auth;

import static java.util.Objects.requireNonNull;

import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Someone who has signed in. Each role keeps its own limits, so two grants never add up to a third.
 */
public final class Caller {
  static final String ATTRIBUTE = Caller.class.getName();

  record Grant(Role role, Scope clusters, Scope namespaces, Scope nodes) {}

  private final String subject;
  private final List<Grant> grants;
  private final Instant expires;

  Caller(String subject, List<Grant> grants, Instant expires) {
    this.expires = expires;
    this.subject = subject;
    this.grants = List.copyOf(grants);
  }

  public static Caller of(HttpServletRequest request) {
    return (Caller) requireNonNull(request.getAttribute(ATTRIBUTE), "the route is behind sign-in");
  }

  public String subject() {
    return subject;
  }

  /** When the token runs out. An answer that has no end of its own must stop then. */
  public Instant expires() {
    return expires;
  }

  /** The clusters in which the caller has a permission, if only for some namespaces. */
  public Scope clusters(Permission permission) {
    return grants(permission).map(Grant::clusters).reduce(Scope.NONE, Scope::or);
  }

  /** The namespaces of a cluster in which the caller has a permission; there may be none. */
  public Scope namespaces(Permission permission, String cluster) {
    return grants(permission)
        .filter(grant -> grant.clusters().covers(cluster))
        .map(Grant::namespaces)
        .reduce(Scope.NONE, Scope::or);
  }

  /** Requires a permission in all of a cluster. */
  public void require(Permission permission, String cluster) {
    if (!requireSome(permission, cluster).isAll()) {
      throw Problem.forbidden(
          Problem.quoted(subject)
              + " is limited to some namespaces, and this concerns all of cluster "
              + Problem.quoted(cluster)
              + ".");
    }
  }

  /** Requires a permission in one namespace. */
  public void require(Permission permission, String cluster, String namespace) {
    if (!requireSome(permission, cluster).covers(namespace)) {
      throw Problem.forbidden(
          Problem.quoted(subject)
              + " may not "
              + permission.action()
              + " in namespace "
              + Problem.quoted(namespace)
              + ".");
    }
  }

  /** Requires a permission somewhere in a cluster, and returns the namespaces where it holds. */
  public Scope requireSome(Permission permission, String cluster) {
    Scope namespaces = namespaces(permission, cluster);
    if (namespaces.isEmpty()) {
      throw lacks(
          permission,
          " in cluster " + Problem.quoted(cluster),
          "for that cluster and some namespace");
    }
    return namespaces;
  }

  /** The nodes of a cluster that the caller may report for. A node serves every namespace. */
  public Scope nodes(String cluster) {
    return grants(Permission.REPORT)
        .filter(
            grant ->
                grant.clusters().covers(cluster)
                    && (grant.role() == Role.NODE || grant.namespaces().isAll()))
        .map(Grant::nodes)
        .reduce(Scope.NONE, Scope::or);
  }

  /** Requires that the caller may report for some node, or for the one that is named. */
  public Scope requireNode(String cluster, @Nullable String node) {
    Scope nodes = nodes(cluster);
    if (nodes.isEmpty()) {
      throw lacks(
          Permission.REPORT, " in cluster " + Problem.quoted(cluster), "for that cluster and node");
    }
    if (node != null && !nodes.covers(node)) {
      throw Problem.forbidden(
          Problem.quoted(subject)
              + " may not report for node "
              + Problem.quoted(node)
              + ". A node may report only for itself.");
    }
    return nodes;
  }

  void requireEverywhere(Permission permission) {
    if (grants(permission)
        .noneMatch(grant -> grant.clusters().isAll() && grant.namespaces().isAll())) {
      throw lacks(permission, " across all clusters", "without limits");
    }
  }

  private Problem lacks(Permission permission, String where, String limits) {
    String roles =
        permission.roles().stream().map(Role::toString).collect(Collectors.joining(" or "));
    return Problem.forbidden(
        Problem.quoted(subject)
            + " may not "
            + permission.action()
            + where
            + ". That takes the role "
            + roles
            + ", "
            + limits
            + ".");
  }

  private Stream<Grant> grants(Permission permission) {
    return grants.stream()
        .filter(
            grant -> permission.roles().contains(grant.role()) && !grant.namespaces().isEmpty());
  }
}
