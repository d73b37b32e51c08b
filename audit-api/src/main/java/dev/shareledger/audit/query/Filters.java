package dev.shareledger.audit.query;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.ledger.format.EventTypes;
import dev.shareledger.store.view.Term;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A query's filters, and the tenants that its caller may see. */
public record Filters(Map<Term, String> values, Scope tenants) {
  public static Set<String> parameters(Set<Term> terms, String... others) {
    Set<String> names = new HashSet<>(Query.names(Paging.PARAMETERS, others));
    names.add("atLeast");
    terms.forEach(term -> names.add(term.parameter()));
    return Set.copyOf(names);
  }

  /** Checks that the caller may audit the cluster, and the tenant if one is named. */
  public static Filters of(Caller caller, String cluster, Query query) {
    Scope tenants = caller.requireSome(Permission.AUDIT, cluster);
    Map<Term, String> values = new EnumMap<>(Term.class);
    for (Term term : Term.values()) {
      String value = query.text(term.parameter());
      if (value != null) {
        values.put(term, term == Term.TYPE ? type(value) : value);
      }
    }
    String tenant = values.get(Term.TENANT);
    if (tenant != null) {
      caller.require(Permission.AUDIT, cluster, tenant);
      tenants = new Scope(Set.of(tenant));
    }
    return new Filters(values, tenants);
  }

  private static String type(String given) {
    Set<String> known =
        EventTypes.current().stream()
            .map(EventTypes::shortName)
            .collect(Collectors.toCollection(TreeSet::new));
    if (!known.contains(EventTypes.shortName(given))) {
      throw Problem.invalid(
          "type", Problem.quoted(given) + " is not one of " + String.join(", ", known));
    }
    return EventTypes.shortName(given);
  }

  public @Nullable String get(Term term) {
    return values.get(term);
  }

  /** The tenants, to be bound as an array; none if there is no limit on them. */
  public String[] tenantNames() {
    return requireNonNullElse(tenants.only(), Set.<String>of()).toArray(String[]::new);
  }

  /** One of these filters, for the same tenants. */
  public Filters only(Term term) {
    String value = values.get(term);
    return new Filters(value == null ? Map.of() : Map.of(term, value), tenants);
  }

  /** An event matches if it has some term of every group. The tenants' group is the first. */
  public List<List<String>> termGroups() {
    List<List<String>> groups = new ArrayList<>();
    if (tenants.only() != null) {
      groups.add(tenants.only().stream().map(Term.TENANT::of).toList());
    }
    values.forEach(
        (term, value) -> {
          if (term != Term.TENANT) {
            groups.add(List.of(term.of(value)));
          }
        });
    return groups;
  }
}
