package dev.shareledger.web.auth;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.web.problem.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a caller out of a verified token's claims. A limit that cannot be read allows nothing. */
final class Callers {
  private static final List<String> UNREADABLE = List.of();

  private final AuthSettings settings;

  Callers(AuthSettings settings) {
    this.settings = settings;
  }

  Caller from(Map<String, Object> claims) {
    AuthSettings.ClaimNames names = settings.claims();
    if (!(find(claims, names.subject()) instanceof String subject) || !isRecordable(subject)) {
      throw Tokens.rejected(
          "its claim "
              + Problem.quoted(names.subject())
              + " must name the caller in 1 to "
              + Attribution.MAX_NAME_LENGTH
              + " printable characters");
    }
    if (subject.equals(Attribution.LEDGER.actor())) {
      throw Tokens.rejected("its subject " + Problem.quoted(subject) + " is the ledger's own");
    }
    List<String> clusters = words(find(claims, names.clusters()));
    List<String> namespaces = words(find(claims, names.namespaces()));
    List<String> nodes = words(find(claims, names.node()));
    List<Caller.Grant> grants = new ArrayList<>();
    for (String name : requireNonNullElse(words(find(claims, names.roles())), List.<String>of())) {
      Role role = Role.named(name);
      if (role != null) {
        grants.add(
            new Caller.Grant(
                role,
                clusters(role, limit(clusters)),
                namespaces(role, namespaces, null),
                nodes(role, nodes)));
      }
    }
    Object groups = find(claims, names.groups());
    for (AuthSettings.Group group : settings.groups()) {
      if (groups instanceof List<?> list
          ? list.contains(group.name())
          : Objects.equals(groups, group.name())) {
        Role role = requireNonNull(Role.named(group.role()));
        grants.add(
            new Caller.Grant(
                role,
                clusters(role, limit(clusters).and(limit(group.clusters()))),
                namespaces(role, namespaces, group.namespaces()),
                nodes(role, nodes)));
      }
    }
    Instant expires = claims.get("exp") instanceof Date date ? date.toInstant() : Instant.MIN;
    return new Caller(subject, grants, expires);
  }

  private static boolean isRecordable(String subject) {
    return !subject.isBlank()
        && subject.length() <= Attribution.MAX_NAME_LENGTH
        && Attribution.isRecordable(subject);
  }

  private static Scope namespaces(
      Role role, @Nullable List<String> ofToken, @Nullable List<String> ofGroup) {
    return ofToken == null && ofGroup == null && role.needsNamespaces()
        ? Scope.NONE
        : limit(ofToken).and(limit(ofGroup));
  }

  /** A mirror's token lives in the cluster that it watches, and must open no other. */
  private static Scope clusters(Role role, Scope named) {
    return role == Role.MIRROR && (named.only() == null || named.only().size() != 1)
        ? Scope.NONE
        : named;
  }

  private static Scope nodes(Role role, @Nullable List<String> ofToken) {
    if (role != Role.NODE) {
      return Scope.ALL;
    }
    return ofToken == null ? Scope.NONE : Scope.of(ofToken);
  }

  private static Scope limit(@Nullable List<String> names) {
    return names == null ? Scope.ALL : Scope.of(names);
  }

  /** Null only for a claim that is certainly missing, since a missing limit is no limit. */
  private static @Nullable Object find(Map<?, ?> claims, String name) {
    if (name.isEmpty()) {
      return null;
    }
    if (claims.containsKey(name)) {
      return requireNonNullElse(claims.get(name), UNREADABLE);
    }
    Object missing = null;
    for (int dot = name.indexOf('.'); dot > 0; dot = name.indexOf('.', dot + 1)) {
      String outer = name.substring(0, dot);
      if (claims.get(outer) instanceof Map<?, ?> inner) {
        Object found = find(inner, name.substring(dot + 1));
        if (found != null) {
          return found;
        }
      } else if (claims.containsKey(outer)) {
        missing = UNREADABLE;
      }
    }
    return missing;
  }

  private static @Nullable List<String> words(@Nullable Object claim) {
    if (claim == null) {
      return null;
    }
    Stream<?> words =
        claim instanceof List<?> list
            ? list.stream()
            : claim instanceof String text ? Stream.of(text.split("[ ,]+")) : Stream.empty();
    return words
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
