package dev.shareledger.manifests;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.RequestPolicy;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.Constraint;
import dev.shareledger.domain.request.DeviceRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes up valid objects that between them use every field. */
final class RandomObjects {
  private static final String[] TEXTS = {"", "no", "010", "null", "a \"b\" \\ /", "é\n\t🚀", "1e3"};
  private static final String[] SELECTORS = {"true", "device.driver == \"é\" ||\n!false"};

  private final Random random;

  RandomObjects(long seed) {
    random = new Random(seed);
  }

  InventoryObject inventoryObject() {
    return switch (random.nextInt(5)) {
      case 0 -> new Namespace("ml", labels());
      case 1 ->
          new Node(
              "node-a.example.com",
              labels(),
              random.nextBoolean(),
              list(i -> new Node.Taint("a.io/t" + i, maybe("b"), oneOf("NoSchedule", "NoExecute"))),
              map(() -> Quantity.parse(random.nextInt(9999) + oneOf("m", "", "Ki"))),
              map(() -> Quantity.of(random.nextInt(3))));
      case 2 -> new DeviceClass("gpus", labels(), list(i -> oneOf(SELECTORS)), maybe("a.io/gpu"));
      default ->
          new ResourceSlice(
              "slice",
              labels(),
              "gpu.example.com",
              new ResourceSlice.Pool(
                  "rack/a", random.nextLong(Long.MAX_VALUE), random.nextInt(1, 9)),
              "node-a",
              list(this::device));
    };
  }

  ClaimDraft claimDraft() {
    List<DeviceRequest> requests =
        list(
            i ->
                new DeviceRequest(
                    "r" + i,
                    "gpus",
                    list(j -> oneOf(SELECTORS)),
                    random.nextInt(1, 40),
                    map(this::amount)));
    List<Constraint> constraints =
        list(
            i ->
                new Constraint(
                    random.nextBoolean() ? Constraint.Type.MATCH : Constraint.Type.DISTINCT,
                    "a.io/numa",
                    requests.stream()
                        .map(DeviceRequest::name)
                        .filter(name -> random.nextBoolean())
                        .toList()));
    return new ClaimDraft("ml", "job", "u-1", labels(), new ClaimSpec(requests, constraints));
  }

  private Device device(int index) {
    boolean shareable = random.nextBoolean();
    return new Device(
        "gpu-" + index, map(this::attribute), map(() -> capacity(shareable)), shareable);
  }

  private Attribute attribute() {
    return switch (random.nextInt(4)) {
      case 0 -> new Attribute(Attribute.Type.INT, Long.toString(random.nextLong()));
      case 1 -> new Attribute(Attribute.Type.BOOL, oneOf("true", "false"));
      case 2 -> new Attribute(Attribute.Type.STRING, oneOf(TEXTS));
      default -> new Attribute(Attribute.Type.VERSION, oneOf("0.0.0", "1.10.0-rc.1+b7"));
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

  private String oneOf(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
