package dev.shareledger.domain.cluster;

import dev.shareledger.domain.allocation.NodeRooms;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.Inventory;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.Stored;
import dev.shareledger.domain.pod.Berth;
import dev.shareledger.domain.pod.Pod;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sums;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One way to serve a pod's extended resources: these through a claim, and the others by a device
 * plugin. Each node suits exactly one way.
 *
 * @param servable all of its resources that a class answers to
 */
record ExtendedClaim(
    Set<String> servable,
    Set<String> served,
    List<DeviceRequest> requests,
    List<Berth.Extended> mappings) {
  static final ExtendedClaim NONE = new ExtendedClaim(Set.of(), Set.of(), List.of(), List.of());
  static final int MAX_RESOURCES = 6;

  private static final String IMPLICIT = "deviceclass.resource.kubernetes.io/";

  /** The ways that some node may suit, with device plugins before claims. */
  static List<ExtendedClaim> waysFor(ClusterState state, Pod pod, Set<String> resources) {
    SortedMap<String, String> classes = new TreeMap<>();
    resources.stream()
        .filter(Resources::isExtended)
        .forEach(
            resource ->
                classes.compute(resource, (name, none) -> classOf(state.inventory(), name)));
    if (classes.isEmpty()) {
      return List.of(NONE);
    }
    List<SortedMap<String, String>> ways = new ArrayList<>(List.of(classes));
    for (String resource :
        classes.keySet().stream()
            .filter(state.rooms()::isAdvertised)
            .limit(MAX_RESOURCES)
            .toList()) {
      for (SortedMap<String, String> way : List.copyOf(ways)) {
        SortedMap<String, String> without = new TreeMap<>(way);
        without.remove(resource);
        ways.add(0, without);
      }
    }
    return ways.stream().map(way -> of(pod, classes.keySet(), way)).toList();
  }

  /** On a clash the newest class wins, and then the first by name. */
  private static @Nullable String classOf(Inventory inventory, String resource) {
    if (resource.startsWith(IMPLICIT)) {
      String name = resource.substring(IMPLICIT.length());
      return inventory.find(Kind.DEVICE_CLASS, name) == null ? null : name;
    }
    return inventory.all(Kind.DEVICE_CLASS).stream()
        .filter(stored -> resource.equals(((DeviceClass) stored.object()).extendedResourceName()))
        .min(Comparator.comparing((Stored<?> stored) -> stored.createdAt()).reversed())
        .map(stored -> stored.object().name())
        .orElse(null);
  }

  /**
   * From the last container back, so that an init container can reuse the devices of those after
   * it.
   */
  private static ExtendedClaim of(Pod pod, Set<String> servable, Map<String, String> classes) {
    List<DeviceRequest> requests = new ArrayList<>();
    List<Berth.Extended> mappings = new ArrayList<>();
    List<Container> containers = pod.spec().containers();
    classes.forEach(
        (resource, deviceClass) -> {
          List<DeviceRequest> later = new ArrayList<>();
          for (int i = containers.size() - 1; i >= 0; i--) {
            Container container = containers.get(i);
            Map<String, Quantity> asked = pod.desired().of(container.name()).requests();
            long count =
                Sums.of(asked, resource).min(Quantity.of(Integer.MAX_VALUE)).value().longValue();
            for (int j = 0;
                container.role() == Container.Role.INIT && count > 0 && j < later.size();
                j++) {
              mappings.add(new Berth.Extended(container.name(), resource, later.get(j).name()));
              count -= later.get(j).count();
            }
            if (count > 0) {
              String name =
                  "container-"
                      + i
                      + "-request-"
                      + new TreeSet<>(asked.keySet()).headSet(resource).size();
              later.add(new DeviceRequest(name, deviceClass, List.of(), count, Map.of()));
              mappings.add(new Berth.Extended(container.name(), resource, name));
            }
          }
          requests.addAll(later);
        });
    requests.sort(Comparator.comparing(DeviceRequest::name));
    mappings.sort(
        Comparator.comparing(Berth.Extended::requestName)
            .thenComparing(Berth.Extended::containerName));
    return new ExtendedClaim(servable, classes.keySet(), requests, mappings);
  }

  boolean suits(Node node) {
    return servable.stream()
        .allMatch(
            resource ->
                served.contains(resource) == NodeRooms.allocatable(node, resource).isZero());
  }

  ClaimPlan.@Nullable Need needOf(Pod pod) {
    String name =
        requests.isEmpty() ? null : ClaimPlan.nameFor(pod.name(), pod.uid(), "extended-resources");
    return name == null
        ? null
        : new ClaimPlan.Need(
            null,
            name,
            Berth.Tenure.GENERATED,
            null,
            null,
            new ClaimDraft(
                pod.namespace(), name, null, Map.of(), new ClaimSpec(requests, List.of())));
  }
}
