package dev.shareledger.domain.allocation;

import static java.util.Objects.requireNonNull;

import dev.shareledger.domain.device.SelectorEngine;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.refusal.Refusal;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks up claims' classes and selects their devices, or says why they cannot be searched for. */
final class Survey {
  /** One of the two is null. */
  record Result(@Nullable Demand demand, Placement.@Nullable Denied denied) {}

  private record Kinship(
      Selection selection,
      Map<String, Quantity> capacity,
      boolean all,
      boolean adminAccess,
      List<Toleration> tolerations) {}

  private final DeviceIndex index;
  private final SelectorEngine engine;
  private final Budget budget;

  private final Tenant tenant;

  Survey(DeviceIndex index, SelectorEngine engine, Budget budget, Tenant tenant) {
    this.tenant = tenant;
    this.index = index;
    this.engine = engine;
    this.budget = budget;
  }

  Result of(List<ClaimSpec> asked, Scope scope) {
    List<ClaimSpec> claims =
        index.supply().overlays().isolates()
            ? asked.stream().map(tenant::withPass).toList()
            : asked;
    for (int claim = 0; claim < claims.size(); claim++) {
      Refusal refusal = check(claims.get(claim));
      if (refusal != null) {
        return new Result(null, new Placement.Denied(claim, refusal));
      }
    }
    Map<Criteria, Selection> selections = new HashMap<>();
    Map<Kinship, Prospects> prospects = new HashMap<>();
    List<List<Way>> asks = new ArrayList<>();
    int number = 0;
    for (int claim = 0; claim < claims.size(); claim++) {
      for (List<DeviceRequest> choices : claims.get(claim).choices()) {
        List<Way> ways = new ArrayList<>();
        for (DeviceRequest request : choices) {
          Stored<?> stored = requireNonNull(classOf(request));
          DeviceClass deviceClass = (DeviceClass) stored.object();
          ClassPolicy policy = deviceClass.policyOrNone();
          Criteria criteria =
              new Criteria(
                  deviceClass.selectors(),
                  request.selectors(),
                  policy.visibility(),
                  !request.adminAccess() && !tenant.mayShare(policy));
          Selection selection =
              selections.computeIfAbsent(criteria, unused -> select(criteria, scope));
          if (selection == null) {
            return new Result(null, new Placement.Denied(claim, Refusals.costlySelectors(request)));
          }
          Kinship kinship =
              new Kinship(
                  selection,
                  request.capacity(),
                  request.all(),
                  request.adminAccess(),
                  request.tolerations());
          ways.add(
              new Way(
                  number++,
                  claim,
                  ways.size(),
                  request,
                  deviceClass,
                  stored.version(),
                  prospects.computeIfAbsent(kinship, unused -> new Prospects(request, selection))));
        }
        asks.add(ways);
      }
    }
    return new Result(new Demand(claims, asks, scope), null);
  }

  private @Nullable Refusal check(ClaimSpec claim) {
    long room = ClaimSpec.MAX_RESULTS;
    for (List<DeviceRequest> choices : claim.choices()) {
      DeviceRequest least =
          Collections.min(choices, Comparator.comparingLong(DeviceRequest::count));
      if (least.count() > room) {
        return Refusals.tooManyDevices(least, least.count(), room, null);
      }
      room -= least.count();
    }
    for (DeviceRequest request : claim.requests()) {
      if (classOf(request) == null) {
        return Refusals.noClass(request);
      }
    }
    return null;
  }

  private @Nullable Stored<?> classOf(DeviceRequest request) {
    return index.supply().inventory().find(Kind.DEVICE_CLASS, request.deviceClassName());
  }

  private @Nullable Selection select(Criteria criteria, Scope scope) {
    Object key = List.of(criteria, scope);
    Selection selection =
        index.caches().select(criteria, scope, engine, budget.selectorStepsFor(key));
    if (selection == null) {
      budget.exhaustSelectors();
    } else {
      budget.payFor(key, selection.steps());
    }
    return selection;
  }
}
