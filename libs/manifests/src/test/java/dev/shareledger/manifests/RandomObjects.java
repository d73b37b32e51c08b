package dev.shareledger.manifests;

import dev.shareledger.domain.claim.AllocatedConfig;
import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.BindingConditions;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.CounterSet;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.domain.device.NodeResourceMapping;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.NodeSelector.Operator;
import dev.shareledger.domain.device.NodeSelector.Requirement;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.ClassPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.NodeChoice;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.Sharing;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.quota.QuotaKey;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes up valid objects that between them use every field. */
final class RandomObjects {
  private static final String[] TEXTS = {"", "no", "010", "null", "a \"b\" \\ /", "é\n\t🚀", "1e3"};
  private static final String[] SELECTORS = {"true", "device.driver == \"é\" ||\n!false"};

  private static final String[] EFFECTS = {"NoSchedule", "NoExecute", "None"};
  private final Random random;

  RandomObjects(long seed) {
    random = new Random(seed);
  }

  InventoryObject inventoryObject() {
    return switch (random.nextInt(9)) {
      case 5 ->
          new ResourceQuota(
              "ml",
              "limits",
              labels(),
              Map.of(
                  oneOf("pods", QuotaKey.CLAIMS, "requests.a.io/gpu"),
                  Quantity.of(3),
                  "gpus.deviceclass.shareledger.dev/" + oneOf("memory", "a.io/b"),
                  amount()));
      case 0 -> new Namespace("ml", labels());
      case 1 ->
          new Node(
              "node-a.example.com",
              labels(),
              random.nextBoolean(),
              list(i -> new Node.Taint("a.io/t" + i, maybe("b"), oneOf("NoSchedule", "NoExecute"))),
              map(() -> Quantity.parse(random.nextInt(9999) + oneOf("m", "", "Ki"))),
              map(() -> Quantity.of(random.nextInt(3))));
      case 2 ->
          new DeviceClass(
              "gpus",
              labels(),
              selectors(),
              maybe("a.io/gpu"),
              list(i -> config()),
              maybe(oneOf(NodeChoice.values())),
              map(this::amount),
              maybe(policy()));
      case 3 ->
          new DeviceTaintRule(
              "rule",
              labels(),
              maybe(
                  new DeviceTaintRule.Selector(
                      maybe("d.io"), maybe("rack/a"), maybe("gpu-0"), maybe("gpus"), selectors())),
              taint());
      case 4 -> new ClaimTemplate("ml", "job", labels(), labels(), spec());
      default -> slice();
    };
  }

  ClaimDraft claimDraft() {
    return new ClaimDraft("ml", "job", "u-1", labels(), spec());
  }

  /** What a claim of this spec could hold. */
  ClaimManifest.Allocation allocation(ClaimSpec spec) {
    List<ClaimManifest.Result> results = new ArrayList<>();
    for (DeviceRequest request : spec.requests()) {
      String shareId = maybe(new UUID(random.nextLong(), random.nextLong()).toString());
      results.add(
          new ClaimManifest.Result(
              request.name(),
              new DeviceId("gpu.example.com", "rack/a", "gpu-" + results.size()),
              shareId,
              shareId == null ? Map.of() : map(this::amount),
              request.adminAccess(),
              bindingConditions()));
    }
    return new ClaimManifest.Allocation(
        results,
        list(i -> new AllocatedConfig(random.nextBoolean(), someOf(spec.requests()), config())),
        reach());
  }

  private ClassPolicy policy() {
    Supplier<List<String>> namespaces = () -> maybe(list(i -> "team-" + i + oneOf("", "*")));
    Supplier<List<String>> names = () -> maybe(list(i -> oneOf("", "a.io/") + "name" + i));
    Supplier<Long> seconds = () -> maybe(oneOf(1L, 90L, 3_600L, 90_061L, 2_592_000L));
    return new ClassPolicy(
        namespaces.get(),
        namespaces.get(),
        names.get(),
        names.get(),
        random.nextBoolean(),
        maybe(oneOf(Sharing.values())),
        random.nextBoolean(),
        seconds.get(),
        seconds.get(),
        seconds.get(),
        random.nextBoolean(),
        seconds.get(),
        seconds.get(),
        maybe(100L),
        random.nextBoolean());
  }

  private ClaimSpec spec() {
    List<DeviceRequest> requests = new ArrayList<>();
    for (String name : list(i -> "r" + i)) {
      List<DeviceRequest> choices = list(i -> request(name + "/s" + i, false));
      requests.addAll(
          random.nextBoolean() || choices.isEmpty()
              ? List.of(request(name, random.nextBoolean()))
              : choices);
    }
    return new ClaimSpec(
        requests,
        list(i -> new Constraint(oneOf(Constraint.Type.values()), "a.io/numa", someOf(requests))),
        list(i -> new ClaimSpec.Config(someOf(requests), config())));
  }

  private List<String> someOf(List<DeviceRequest> requests) {
    return requests.stream()
        .flatMap(request -> Stream.of(request.name(), request.parent()))
        .distinct()
        .filter(name -> random.nextBoolean())
        .toList();
  }

  private DeviceRequest request(String name, boolean adminAccess) {
    boolean all = random.nextBoolean();
    return new DeviceRequest(
        name,
        "gpus",
        selectors(),
        all ? 1 : random.nextInt(1, 40),
        map(this::amount),
        all,
        adminAccess,
        list(i -> toleration()));
  }

  private Toleration toleration() {
    String effect = maybe(oneOf(EFFECTS));
    Long seconds = maybe(random.nextLong());
    return random.nextBoolean()
        ? new Toleration(maybe("a.io/hot"), true, null, effect, seconds)
        : new Toleration("hot", false, maybe("007"), effect, seconds);
  }

  private Taint taint() {
    Instant time = Instant.ofEpochSecond(random.nextInt());
    return new Taint("a.io/hot", maybe("true"), oneOf(EFFECTS), maybe(time));
  }

  private DriverConfig config() {
    String text = Written.JSON.writeValueAsString(oneOf(TEXTS));
    return new DriverConfig(
        "d.io", oneOf("{}", "{\"a\":[1,0.1,1000,null,true],\"b\":{" + text + ":" + text + "}}"));
  }

  private List<String> selectors() {
    return list(i -> oneOf(SELECTORS));
  }

  private ResourceSlice slice() {
    Reach reach = random.nextInt(4) == 0 ? null : reach();
    List<CounterSet> sets =
        list(i -> new CounterSet("set-" + i, Map.of("memory", amount(), "slot-" + i, amount())));
    // Without sets of its own, a slice may name those of its pool.
    List<CounterSet> taken =
        sets.isEmpty() ? List.of(new CounterSet("other", Map.of("a", amount()))) : sets;
    return new ResourceSlice(
        "slice",
        labels(),
        "gpu.example.com",
        new ResourceSlice.Pool("rack/a", random.nextLong(Long.MAX_VALUE), random.nextInt(1, 9)),
        reach == null ? null : reach.nodeName(),
        list(i -> device(i, reach == null ? reach() : null, oneOf(taken, List.<CounterSet>of()))),
        reach == null ? null : reach.nodeSelector(),
        reach != null && reach.allNodes(),
        sets);
  }

  private Reach reach() {
    NodeSelector selector =
        new NodeSelector(
            list(i -> requirement(oneOf(Operator.values()))),
            list(i -> new Requirement(NodeSelector.NAME_FIELD, Operator.NOT_IN, List.of("n" + i))));
    return oneOf(Reach.ALL, Reach.of("node-a"), Reach.of(selector));
  }

  private static Requirement requirement(Operator operator) {
    List<String> values =
        switch (operator) {
          case IN, NOT_IN -> List.of("", "true");
          case EXISTS, DOES_NOT_EXIST -> List.of();
          case GT, LT -> List.of("010");
        };
    return new Requirement("a.io/rack", operator, values);
  }

  private Device device(int index, Reach reach, List<CounterSet> counters) {
    boolean shareable = random.nextBoolean();
    Map<String, Capacity> capacity = map(() -> capacity(shareable));
    NodeResourceMapping mapping =
        new NodeResourceMapping(
            capacity.keySet().stream().sorted().findFirst().orElse(null), maybe(amount()));
    return new Device(
        "gpu-" + index,
        map(this::attribute),
        capacity,
        shareable,
        list(i -> taint()),
        counters,
        reach,
        random.nextBoolean(),
        bindingConditions(),
        random.nextBoolean() ? Map.of() : Map.of(oneOf("cpu", "hugepages-2Mi"), mapping));
  }

  private BindingConditions bindingConditions() {
    return maybe(new BindingConditions(List.of("a.io/Up", "Ready"), List.of("Lost")));
  }

  private Attribute attribute() {
    Attribute.Type type = oneOf(Attribute.Type.values());
    List<String> values = list(i -> value(type));
    return values.isEmpty() || random.nextBoolean()
        ? new Attribute(type, value(type))
        : Attribute.listOf(type, values);
  }

  private String value(Attribute.Type type) {
    return switch (type) {
      case INT -> Long.toString(random.nextLong());
      case BOOL -> oneOf("true", "false");
      case STRING -> oneOf(TEXTS);
      case VERSION -> oneOf("0.0.0", "1.10.0-rc.1+b7");
    };
  }

  private Capacity capacity(boolean shareable) {
    Quantity one = amount();
    Quantity two = one.plus(one);
    RequestPolicy policy =
        switch (random.nextInt(3)) {
          case 0 -> new RequestPolicy(maybe(one), List.of(), null);
          case 1 -> new RequestPolicy(two, List.of(one, two), null);
          default ->
              new RequestPolicy(
                  one, List.of(), new RequestPolicy.Range(one, maybe(two), maybe(one)));
        };
    return new Capacity(two.plus(one), shareable ? maybe(policy) : null);
  }

  private Quantity amount() {
    return Quantity.parse(
        random.nextInt(1, 5000)
            + oneOf("", ".5", ".001")
            + oneOf("", "n", "m", "k", "Ki", "Gi", "Ei", "E", "e-3", "e20"));
  }

  private Map<String, String> labels() {
    return map(() -> oneOf("", "true", "007", "A_b.c"));
  }

  private <V> Map<String, V> map(Supplier<V> value) {
    Map<String, V> map = new HashMap<>();
    list(i -> oneOf("", "a.io/", "gpu.example.com/") + "key" + i)
        .forEach(key -> map.put(key, value.get()));
    return map;
  }

  private <V> List<V> list(IntFunction<V> item) {
    return IntStream.range(0, random.nextInt(4)).mapToObj(item).toList();
  }

  private <V> V maybe(V value) {
    return random.nextBoolean() ? value : null;
  }

  @SafeVarargs
  private <V> V oneOf(V... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
