package dev.shareledger.domain.allocation;

import dev.shareledger.domain.allocation.Selection.Member;
import dev.shareledger.domain.claim.Constraint;
import dev.shareledger.domain.claim.DeviceUsage;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.QualifiedNames;
import dev.shareledger.domain.refusal.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The picks of a search in progress, laid over the real usage. Undoing a pick leaves no trace. */
final class Scratch {
  private final List<Prospects> requests;
  private final List<Constraint> constraints;
  private final List<Pick> picks = new ArrayList<>();

  Scratch(List<Prospects> requests, List<Constraint> constraints) {
    this.requests = requests;
    this.constraints = constraints;
  }

  List<Pick> picks() {
    return Collections.unmodifiableList(picks);
  }

  void push(Pick pick) {
    picks.add(pick);
  }

  void pop() {
    picks.remove(picks.size() - 1);
  }

  /** Whether a device can serve a request on top of the picks so far. */
  Fit fit(int request, Member member) {
    Prospects prospects = requests.get(request);
    Condition condition = member.group().condition();
    DeviceUsage usage = usageOf(member);
    Fit fit =
        usage.equals(condition.usage())
            ? prospects.fitOf(member.group())
            : condition.with(usage).fit(prospects.request().capacity());
    if (fit instanceof Fit.Grant && brokenConstraint(request, member.offer()) != null) {
      return new Fit.Miss(Rule.CONSTRAINT, null);
    }
    return fit;
  }

  DeviceUsage usageOf(Member member) {
    Condition condition = member.group().condition();
    DeviceUsage usage = condition.usage();
    for (Pick pick : picks) {
      if (pick.offer().id().equals(member.offer().id())) {
        usage = usage.plus(condition.driver(), condition.shareable(), pick.granted());
      }
    }
    return usage;
  }

  @Nullable Constraint brokenConstraint(int request, Offer offer) {
    for (Constraint constraint : constraints) {
      if (binds(constraint, request) && !allows(constraint, offer)) {
        return constraint;
      }
    }
    return null;
  }

  private boolean allows(Constraint constraint, Offer offer) {
    Attribute value = valueOf(constraint, offer);
    if (value == null) {
      return false;
    }
    boolean mustEqual = constraint.type() == Constraint.Type.MATCH;
    for (Pick pick : picks) {
      if (binds(constraint, pick.request())
          && value.equals(valueOf(constraint, pick.offer())) != mustEqual) {
        return false;
      }
    }
    return true;
  }

  /** Equal for two sets of picks that leave the later requests with the same choices. */
  Object outlook() {
    Map<List<Object>, Integer> outlook = new HashMap<>();
    for (Pick pick : picks) {
      String name = requests.get(pick.request()).request().name();
      List<Boolean> bound = constraints.stream().map(constraint -> constraint.binds(name)).toList();
      outlook.merge(List.of(pick.offer().id(), pick.granted(), bound), 1, Integer::sum);
    }
    return outlook;
  }

  boolean binds(Constraint constraint, int request) {
    return constraint.binds(requests.get(request).request().name());
  }

  static @Nullable Attribute valueOf(Constraint constraint, Offer offer) {
    return QualifiedNames.find(
        offer.device().attributes(), offer.id().driver(), constraint.attribute());
  }
}
