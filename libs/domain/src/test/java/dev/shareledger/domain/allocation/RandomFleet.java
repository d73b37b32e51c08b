package dev.shareledger.domain.allocation;

import static dev.shareledger.domain.fixture.Fleet.GPU;
import static dev.shareledger.domain.fixture.Fleet.NIC;
import static dev.shareledger.domain.fixture.Fleet.amount;
import static dev.shareledger.domain.fixture.Fleet.cordoned;
import static dev.shareledger.domain.fixture.Fleet.devices;
import static dev.shareledger.domain.fixture.Fleet.oneOf;
import static dev.shareledger.domain.fixture.Fleet.range;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.fixture.Fleet;
import dev.shareledger.domain.fixture.Policies;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.NodeChoice;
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
  // How often each of the richer features is used.
  private final int counterPercent;
  private final int taintPercent;
  private final int networkPercent;
  private final int listPercent;
  private final int choicePercent;
  private final int settingPercent;

  RandomFleet(SplittableRandom random) {
    this.random = random;
    nodes = List.of("n10", "n2", "n1", "n3", "n1-a", "n4").subList(0, any(1, 1, 2, 3, 6));
    oddPercent = any(0, 5, 25);
    shareablePercent = any(0, 50, 100, 100);
    mostDevices = nodes.size() > 2 ? 3 : 5;
    counterPercent = any(0, 0, 60, 100);
    taintPercent = any(0, 0, 20);
    networkPercent = any(0, 0, 0, 30);
    listPercent = any(0, 0, 50);
    choicePercent = any(0, 15, 40);
    settingPercent = any(0, 50);
  }

  InventoryObject[] everything() {
    List<InventoryObject> objects =
        new ArrayList<>(
            List.of(anyClass(), new Namespace("ml", Map.of(Namespace.ADMIN_ACCESS, "true"))));
    for (String node : nodes) {
      objects.addAll(List.of(node(node, false), slice(node, GPU, ""), slice(node, NIC, "")));
    }
    return objects.toArray(InventoryObject[]::new);
  }

  InventoryObject object() {
    return switch (random.nextInt(8)) {
      case 0, 1 -> node(node(), chance(30));
      case 2 -> taintPercent > 0 && chance(60) ? rule() : anyClass();
      default -> slice(node(), any(GPU, GPU, NIC), chance(oddPercent) ? "-more" : "");
    };
  }

  Map<String, String> settings() {
    return Map.of(
        "nodeChoice",
        chance(settingPercent) ? any("pack", "spread") : "first",
        "queueOvertakes",
        any("0", "1", "4"));
  }

  private Node node(String name, boolean cordoned) {
    return new Node(name, Map.of("rack", any("1", "2")), cordoned, List.of(), Map.of(), Map.of());
  }

  private DeviceClass anyClass() {
    return new DeviceClass(
        "any",
        Map.of(),
        chance(20) ? List.of("model?=a") : List.of(),
        null,
        List.of(),
        chance(settingPercent) ? any(NodeChoice.values()) : null,
        chance(settingPercent / 2) ? Fleet.amounts("memory=" + any("1", "5")) : Map.of(),
        chance(settingPercent / 2) ? Policies.of("sharing=off") : null);
  }

  private DeviceTaintRule rule() {
    DeviceTaintRule.Selector selector =
        new DeviceTaintRule.Selector(
            any(null, GPU, GPU),
            any(null, node(), node()),
            any(null, "d0"),
            any(null, null, "any"),
            chance(30) ? List.of("model=b") : List.of());
    return new DeviceTaintRule(any("one", "two"), Map.of(), chance(10) ? null : selector, taint());
  }

  private Taint taint() {
    return new Taint(
        any("hot", "old"), any(null, "yes"), any("NoSchedule", "NoExecute", "None"), null);
  }

  private Reach network() {
    NodeSelector rack =
        new NodeSelector(
            List.of(
                new NodeSelector.Requirement(
                    "rack", NodeSelector.Operator.IN, List.of(any("1", "2")))),
            List.of());
    return chance(30) ? Reach.ALL : Reach.of(rack);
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
    // A slice's node never changes, so one that has none has another name.
    boolean local = !chance(networkPercent);
    Reach reach = local ? Reach.of(node) : any(null, network());
    boolean partitioned = driver.equals(GPU) && chance(counterPercent);
    List<Device> devices = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      devices.add(
          device(
              driver,
              "d" + (first + i),
              partitioned,
              reach == null ? any(Reach.of(node), network()) : null));
    }
    return new ResourceSlice(
        node + "-" + driver + suffix + (local ? "" : "-net"),
        Map.of(),
        driver,
        local ? pool : new ResourceSlice.Pool("net-" + node, 1, pool.resourceSliceCount()),
        local ? node : null,
        devices,
        reach == null ? null : reach.nodeSelector(),
        reach != null && reach.allNodes(),
        partitioned && suffix.isEmpty()
            ? List.of(new CounterSet("card", Fleet.amounts("x=" + any(2, 3, 4), "y=2")))
            : List.of());
  }

  private Device device(String driver, String name, boolean partitioned, Reach reach) {
    Map<String, Attribute> attributes = new HashMap<>();
    if (!odd()) {
      attributes.put("model", new Attribute(Attribute.Type.STRING, any("a", "a", "b")));
    }
    if (!odd()) {
      Attribute.Type type = odd() ? Attribute.Type.STRING : Attribute.Type.INT;
      String numa = any("0", "0", "1", "1", "2");
      attributes.put(
          NUMA,
          chance(listPercent)
              ? Attribute.listOf(type, List.of(numa, any("1", "2", "3", name)))
              : new Attribute(type, numa));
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
    return new Device(
        name,
        attributes,
        capacity,
        shareable,
        chance(taintPercent) ? List.of(taint()) : List.of(),
        partitioned && chance(85)
            ? List.of(
                new CounterSet(
                    "card",
                    any(
                        Fleet.amounts("x=1"),
                        Fleet.amounts("x=2"),
                        Fleet.amounts("x=1", "y=1"),
                        Fleet.amounts("y=2"))))
            : List.of(),
        reach,
        false,
        chance(networkPercent / 3)
            ? new BindingConditions(List.of("attached"), List.of("failed"))
            : null,
        Map.of());
  }

  private RequestPolicy policy() {
    return any(
        oneOf("1", "2"),
        range("0.5", "0.5", "0.75", "2"),
        range("1", "1", null, null),
        range("0", "0", "2", null),
        new RequestPolicy(amount("1"), List.of(), null));
  }

  /** With at most so many devices, leaving aside requests for all. */
  ClaimSpec claim(int most) {
    List<DeviceRequest> requests = new ArrayList<>();
    int devices = 0;
    for (int left = any(1, 1, 2, 3, 3, 4); left > 0 && devices < most; left--) {
      int count = Math.min(any(1, 1, 1, 1, 2, 2, 3), most - devices);
      if (chance(choicePercent)) {
        for (int choice = any(2, 3); choice > 0; choice--) {
          requests.add(request("r" + left + "/c" + choice, random.nextInt(count) + 1, false));
        }
      } else {
        requests.add(request("r" + left, count, chance(choicePercent / 2)));
      }
      devices += count;
    }
    List<Constraint> constraints = new ArrayList<>();
    for (int left = any(0, 0, 1, 1, 2); left > 0; left--) {
      constraints.add(
          new Constraint(
              any(Constraint.Type.values()),
              any(NUMA, NUMA, NUMA, GPU + "/model", GPU + "/slot"),
              requests.stream()
                  .map(each -> any(each.name(), each.parent()))
                  .filter(name -> chance(60))
                  .toList()));
    }
    return new ClaimSpec(requests, constraints);
  }

  private DeviceRequest request(String name, int count, boolean adminAccess) {
    boolean all = chance(choicePercent / 3);
    return new DeviceRequest(
        name,
        chance(1) && odd() ? "absent" : any("gpu", "gpu", "any", "any", "any", "nic"),
        chance(30) ? List.of(any("model=a", "model?=a", "model?=b", "slot?=d0")) : List.of(),
        all ? 1 : count,
        amounts(),
        all,
        adminAccess,
        chance(2 * taintPercent)
            ? List.of(
                new Toleration(any(null, "hot", "old"), true, null, any(null, "NoSchedule"), null))
            : List.of());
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
