package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.event.Charge;
import dev.shareledger.domain.event.Charging;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.event.ObjectDeleted;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.view.Finding;
import dev.shareledger.store.view.NodeFacts;
import dev.shareledger.store.view.NodeResource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Finds the nodes whose pods are granted more than they have. Only a change of a node, or a charge
 * that the ledger did not decide, can begin such a finding.
 */
final class NodeFindings {
  private static final String PLACE = "node:";
  private static final String NODES =
      """
      select wanted, facts from (select ?::integer as id) v, unnest(?) wanted, lateral (
        select facts, to_position from views.objects
        where view_id = v.id and kind = 'Node' and name = wanted order by from_position desc limit 1
      ) newest where to_position is null
      """;
  private static final String HOLDINGS =
      """
      select resource, holder, amount from (select ?::integer as id) v, unnest(?::text[]) wanted, lateral (
        select resource, holder, amount from views.holdings
        where view_id = v.id and resource between 'node:' || wanted || ':' and 'node:' || wanted || ';'
          and to_position is null offset 0
      ) h
      """;

  /** What an event does to one node. */
  private record Step(
      RecordedEvent event, String node, boolean mayBegin, Consumer<Account> change) {}

  /** What one node has, and what is granted of it. */
  private static final class Account {
    private final Map<List<String>, BigDecimal> held = new HashMap<>();
    // A sum stays when it falls to zero, so that its finding is ended.
    private final Map<String, BigDecimal> sums = new HashMap<>();
    private NodeFacts facts = NodeFacts.ABSENT;

    void charge(String holder, String resource, BigDecimal amount) {
      BigDecimal before = held.put(List.of(holder, resource), amount);
      sums.merge(resource, before == null ? amount : amount.subtract(before), BigDecimal::add);
    }
  }

  private final List<Step> steps = new ArrayList<>();

  void add(RecordedEvent recorded) {
    Event event = recorded.event();
    if (event instanceof ObjectApplied<?> applied && applied.object() instanceof Node node) {
      steps.add(
          new Step(recorded, node.name(), true, account -> account.facts = NodeFacts.of(node)));
    } else if (event instanceof ObjectDeleted<?> deleted && deleted.object() instanceof Node node) {
      steps.add(new Step(recorded, node.name(), true, account -> account.facts = NodeFacts.ABSENT));
    } else if (event instanceof Charging charging) {
      for (Charge charge : charging.charges()) {
        NodeResource resource = NodeResource.parse(charge.resource());
        if (resource != null && !resource.awaited()) {
          steps.add(
              new Step(
                  recorded,
                  resource.node(),
                  charging.basis() != Charging.Basis.DECIDED,
                  account ->
                      account.charge(charge.holder(), resource.name(), charge.amount().value())));
        }
      }
    }
  }

  /** Where this batch may end a finding. */
  Set<String> places() {
    return steps.stream().map(step -> PLACE + step.node()).collect(Collectors.toSet());
  }

  /** Takes those of the places that had a finding before the batch. */
  void write(ViewWriter view, Set<String> troubled) {
    Map<String, Account> accounts = new HashMap<>();
    for (Step step : steps) {
      if (step.mayBegin() || troubled.contains(PLACE + step.node())) {
        accounts.computeIfAbsent(step.node(), unused -> new Account());
      }
    }
    OpenFindings findings = new OpenFindings(view);
    findings.load(troubled);
    Lookup.each(
        view,
        NODES,
        accounts.keySet(),
        row ->
            requireNonNull(accounts.get(row.getString(1))).facts =
                NodeFacts.read(row.getString(2)));
    Lookup.each(
        view,
        HOLDINGS,
        accounts.keySet(),
        row -> {
          NodeResource resource = requireNonNull(NodeResource.parse(row.getString(1)));
          requireNonNull(accounts.get(resource.node()))
              .charge(row.getString(2), resource.name(), row.getBigDecimal(3));
        });
    for (Step step : steps) {
      Account account = accounts.get(step.node());
      if (account != null) {
        step.change().accept(account);
        check(step, account, findings);
      }
    }
    findings.write();
  }

  private static void check(Step step, Account account, OpenFindings findings) {
    String place = PLACE + step.node();
    account.sums.forEach(
        (resource, sum) -> {
          String subject = place + ":" + resource;
          if (step.mayBegin() || findings.holds(Finding.Kind.NODE_OVERCOMMIT, subject)) {
            findings.set(
                place,
                Finding.Kind.NODE_OVERCOMMIT,
                subject,
                overcommit(subject, step.node(), account.facts, resource, sum),
                step.event());
          }
        });
  }

  private static Optional<Finding> overcommit(
      String subject, String node, NodeFacts facts, String resource, BigDecimal sum) {
    Quantity total = facts.total(resource);
    Quantity allocated = facts.amount(resource, sum);
    if (!allocated.exceeds(total)) {
      return Optional.empty();
    }
    Excess excess = new Excess(total, allocated);
    String detail =
        facts.equals(NodeFacts.ABSENT)
            ? "Node %s is not registered, but %s of %s is granted there."
                .formatted(node, allocated, resource)
            : excess.describe("Node " + node, resource);
    Map<String, String> names = Map.of("node", node, "capacity", resource);
    return Optional.of(excess.finding(Finding.Kind.NODE_OVERCOMMIT, subject, detail, names));
  }
}
