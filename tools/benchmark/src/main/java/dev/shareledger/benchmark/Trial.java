package dev.shareledger.benchmark;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One kind of claim to time.
 *
 * @param granted whether it must be granted, or else refused
 * @param devices the content of {@code spec.devices} for each turn
 */
record Trial(String name, boolean shareable, boolean granted, IntFunction<String> devices) {
  private static final String ROOT = "resource.kubernetes.io/pcieRoot";
  private static final String MATCH = "{matchAttribute: " + ROOT + "}";
  private static final String A100 =
      "selectors: [{cel: {expression: \"device.attributes['gpu.example.com'].model == 'A100'\"}}]";

  static final List<Trial> ON_FULL_FLEETS =
      List.of(
          new Trial(
              "Grant a share of 1 to 40Gi",
              true,
              true,
              turn -> one(gpu("gpu", 1, memory(1 + turn % 40), A100))),
          new Trial(
              "Grant a share that only the last node has",
              true,
              true,
              turn -> one(gpu("gpu", 1, memory(70)))),
          new Trial(
              "Grant a share, packed", true, true, turn -> one(gpu("packed", 1, memory(10), A100))),
          new Trial(
              "Grant a share, spread", true, true, turn -> one(gpu("spread", 1, memory(10), A100))),
          new Trial(
              "Grant a second choice",
              true,
              true,
              turn ->
                  "requests: [{name: gpu, firstAvailable: [{name: a, %s}, {name: b, %s}]}]"
                      .formatted(gpu("gpu", 1, memory(70), A100), gpu("gpu", 1, memory(10), A100))),
          new Trial("Grant a whole GPU", false, true, turn -> one(gpu("gpu", 1, A100))),
          new Trial("Grant 8 whole GPUs", false, true, turn -> one(gpu("gpu", 8))),
          new Trial(
              "Refuse a share of 61 to 80Gi",
              true,
              false,
              turn -> one(gpu("gpu", 1, memory(61 + turn % 20), A100))),
          new Trial(
              "Refuse 8 shares of 21 to 40Gi",
              true,
              false,
              turn -> one(gpu("gpu", 8, memory(21 + turn % 20), A100))),
          new Trial("Refuse 8 whole GPUs", false, false, turn -> one(gpu("gpu", 8, A100))),
          new Trial(
              "Refuse all GPUs of a node",
              false,
              false,
              turn -> one("deviceClassName: gpu, allocationMode: All, " + A100)),
          new Trial(
              "Refuse a GPU and a NIC on one PCIe root",
              false,
              false,
              turn ->
                  "requests: [{name: gpu, exactly: {%s}}, {name: nic, exactly: {deviceClassName: nic}}], constraints: [{matchAttribute: %s}]"
                      .formatted(gpu("gpu", 1, A100), ROOT)));

  /** A claim of 32 requests that no node can meet, and the 128 GPUs that it is tried on. */
  record Hopeless(int nodes, int roots, Trial trial) {}

  static final List<Hopeless> HOPELESS =
      List.of(
          hopeless("One root of 5, on one node", 1, 5, false, MATCH),
          hopeless(
              "32 roots of 31, on one node", 1, 31, false, "{distinctAttribute: " + ROOT + "}"),
          hopeless(
              "Distinct shares under one root of 5, on one node",
              1,
              5,
              true,
              "{distinctAttribute: gpu.example.com/uuid}, {matchAttribute: " + ROOT + "}"),
          hopeless("One root, on 16 nodes", 16, 1, false, MATCH),
          hopeless(
              "A contradiction in the last two requests",
              1,
              32,
              false,
              "{matchAttribute: %1$s, requests: [r30, r31]}, {distinctAttribute: %1$s, requests: [r30, r31]}"
                  .formatted(ROOT)),
          // Counting shows none of these to be hopeless, so they use up the budget of steps.
          hopeless(
              "Eight choices each under one root of 5, on one node",
              1,
              5,
              false,
              MATCH,
              i -> choices(10)),
          hopeless(
              "Shares that do not pack under one root, on 16 nodes",
              16,
              2,
              true,
              MATCH,
              i -> exactly(unpackable(i))),
          hopeless(
              "The same with eight choices each", 16, 2, true, MATCH, i -> choices(unpackable(i))));

  /** In GiB. Four GPUs have room for their sum, but not for the last five. */
  private static int unpackable(int request) {
    return request < 27 ? 1 + request % 7 : 41;
  }

  private static String exactly(int gib) {
    return "exactly: {" + gpu("gpu", 1, memory(gib)) + "}";
  }

  private static String choices(int leastGib) {
    return IntStream.range(0, 8)
        .mapToObj(i -> "{name: c%d, %s}".formatted(i, gpu("gpu", 1, memory(leastGib + i))))
        .collect(Collectors.joining(", ", "firstAvailable: [", "]"));
  }

  private static Hopeless hopeless(
      String name, int nodes, int roots, boolean shareable, String constraints) {
    return hopeless(name, nodes, roots, shareable, constraints, i -> exactly(10));
  }

  private static Hopeless hopeless(
      String name,
      int nodes,
      int roots,
      boolean shareable,
      String constraints,
      IntFunction<String> request) {
    String requests =
        IntStream.range(0, 32)
            .mapToObj(i -> "{name: r%d, %s}".formatted(i, request.apply(i)))
            .collect(Collectors.joining(", "));
    return new Hopeless(
        nodes,
        roots,
        new Trial(
            name,
            shareable,
            false,
            turn -> "requests: [" + requests + "], constraints: [" + constraints + "]"));
  }

  private static String one(String request) {
    return "requests: [{name: gpu, exactly: {" + request + "}}]";
  }

  private static String gpu(String deviceClass, int count, String... more) {
    return "deviceClassName: " + deviceClass + ", count: " + count + ", " + String.join(", ", more);
  }

  private static String memory(int gib) {
    return "capacity: {requests: {memory: " + gib + "Gi}}";
  }
}
