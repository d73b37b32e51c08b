package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.NIC;
import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
import static dev.shareledger.domain.fixture.Fleet.deviceClass;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.oneOf;
import static dev.shareledger.domain.fixture.Fleet.range;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Draws objects and claims from few values, so that devices are often alike, often nearly alike,
 * and often just too full. How much they vary is itself drawn, once for each fleet.
 */
final class RandomFleet {
  private static final String NUMA = "topology.example.com/numa";

  private final SplittableRandom random;
  private final List<String> nodes;
  private final int oddPercent;
  private final int shareablePercent;
  private final int mostDevices;

  RandomFleet(SplittableRandom random) {
    this.random = random;
    nodes = List.of("n10", "n2", "n1", "n3", "n1-a", "n4").subList(0, any(1, 1, 2, 3, 6));
    oddPercent = any(0, 5, 25);
    shareablePercent = any(0, 50, 100, 100);
    mostDevices = nodes.size() > 2 ? 3 : 5;
  }

  InventoryObject[] everything() {
    List<InventoryObject> objects = new ArrayList<>(List.of(deviceClass("any")));
    for (String node : nodes) {
      objects.addAll(List.of(Fleet.node(node), slice(node, GPU, ""), slice(node, NIC, "")));
    }
    return objects.toArray(InventoryObject[]::new);
  }

  InventoryObject object() {
    return switch (random.nextInt(8)) {
      case 0, 1 -> chance(30) ? cordoned(node()) : Fleet.node(node());
      case 2 -> chance(20) ? deviceClass("any", "model?=a") : deviceClass("any");
      default -> slice(node(), any(GPU, GPU, NIC), chance(oddPercent) ? "-more" : "");
    };
  }

  String node() {
    return nodes.get(random.nextInt(nodes.size()));
  }

  private ResourceSlice slice(String node, String driver, String suffix) {
    // Another node's pool makes devices move between nodes, or appear on two at once.
    ResourceSlice.Pool pool =
        new ResourceSlice.Pool(odd() ? node() : node, odd() ? random.nextInt(3) : 1, odd() ? 2 : 1);
    int first = suffix.isEmpty() ? 0 : any(2, 7);
    int count = random.nextInt(1, driver.equals(GPU) ? mostDevices + 1 : 3);
    return Fleet.slice(
        node + "-" + driver + suffix,
        driver,
        pool,
        node,
        devices(count, i -> device(driver, "d" + (first + i))));
  }

  private Device device(String driver, String name) {
    Map<String, Attribute> attributes = new HashMap<>();
    if (!odd()) {
      attributes.put("model", new Attribute(Attribute.Type.STRING, any("a", "a", "b")));
    }
    if (!odd()) {
      Attribute.Type type = odd() ? Attribute.Type.STRING : Attribute.Type.INT;
      attributes.put(NUMA, new Attribute(type, any("0", "0", "1", "1", "2")));
    }
    attributes.put(odd() ? driver + "/slot" : "slot", new Attribute(Attribute.Type.STRING, name));
    boolean shareable = chance(shareablePercent);
    Map<String, Capacity> capacity = new HashMap<>();
    if (!odd()) {
      capacity.put(
          odd() ? driver + "/memory" : "memory",
          new Capacity(amount(any("4", "6", "6")), shareable && odd() ? policy() : null));
    }
    if (chance(2 * oddPercent)) {
      capacity.put("cores", new Capacity(amount(any("2", "3")), shareable ? policy() : null));
    }
    return new Device(name, attributes, capacity, shareable);
  }

  private RequestPolicy policy() {
    return any(
        oneOf("1", "2"),
        range("0.5", "0.5", "0.75", "2"),
        range("1", "1", null, null),
        range("0", "0", "2", null),
        new RequestPolicy(amount("1"), List.of(), null));
  }

  ClaimSpec claim() {
    List<DeviceRequest> requests = new ArrayList<>();
    int devices = 0;
    for (int left = any(1, 1, 2, 3, 3, 4); left > 0 && devices < 5; left--) {
      int count = Math.min(any(1, 1, 1, 1, 2, 2, 3), 5 - devices);
      List<String> selectors =
          chance(30) ? List.of(any("model=a", "model?=a", "model?=b", "slot?=d0")) : List.of();
      String deviceClass = any("gpu", "gpu", "any", "any", "any", "nic");
      requests.add(new DeviceRequest("r" + left, deviceClass, selectors, count, amounts()));
      devices += count;
    }
    List<Constraint> constraints = new ArrayList<>();
    for (int left = any(0, 0, 1, 1, 2); left > 0; left--) {
      constraints.add(
          new Constraint(
              any(Constraint.Type.values()),
              any(NUMA, NUMA, NUMA, GPU + "/model", GPU + "/slot"),
              requests.stream().map(DeviceRequest::name).filter(name -> chance(60)).toList()));
    }
    return new ClaimSpec(requests, constraints);
  }

  private Map<String, Quantity> amounts() {
    Map<String, Quantity> amounts = new HashMap<>();
    if (chance(90)) {
      amounts.put(
          odd() ? GPU + "/memory" : "memory",
          amount(any("0", "1", "1.2", "2", "2", "3", "4", "5")));
    }
    if (odd()) {
      amounts.put("cores", amount(any("1", "2.5")));
    }
    return amounts;
  }

  private boolean odd() {
    return chance(oddPercent);
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
