package dev.shareledger.benchmark;

import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.Affinity;
import dev.shareledger.domain.workload.Container;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.PodDraft;
import dev.shareledger.domain.workload.PodSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A pod of one container, whose memory is limited to its request. */
record PodShape(int milliCpu, long memoryKib, Wish wish) {
  static final String TEMPLATE = "share";
  static final int RACKS = 10;
  static final long GIB = 1 << 20;

  private static final String CONTAINER = "app";

  /** What it asks for besides room. */
  enum Wish {
    NOTHING,
    CLAIM,
    LAST_RACK
  }

  // Each with how many of every 100 have it.
  private static final List<Map.Entry<PodShape, Integer>> MIX =
      List.of(
          Map.entry(new PodShape(250, GIB / 2), 30),
          Map.entry(new PodShape(500, GIB), 25),
          Map.entry(new PodShape(1_000, 4 * GIB), 20),
          Map.entry(new PodShape(2_000, 8 * GIB), 15),
          Map.entry(new PodShape(4_000, 16 * GIB), 7),
          Map.entry(new PodShape(8_000, 32 * GIB), 3));

  PodShape(int milliCpu, long memoryKib) {
    this(milliCpu, memoryKib, Wish.NOTHING);
  }

  static PodShape draw(SplittableRandom random, Wish wish) {
    int lot = random.nextInt(100);
    int index = 0;
    while (lot >= MIX.get(index).getValue()) {
      lot -= MIX.get(index++).getValue();
    }
    PodShape size = MIX.get(index).getKey();
    return new PodShape(size.milliCpu, size.memoryKib, wish);
  }

  boolean selects(int node) {
    return wish != Wish.LAST_RACK || node % RACKS == RACKS - 1;
  }

  Sizes sizes() {
    Quantity memory = Quantity.parse(memoryKib + "Ki");
    return new Sizes(
        Map.of(
            CONTAINER,
            new Resources(
                Map.of(Resources.CPU, Quantity.parse(milliCpu + "m"), Resources.MEMORY, memory),
                Map.of(Resources.MEMORY, memory))),
        null);
  }

  PodDraft draft(String name) {
    boolean claims = wish == Wish.CLAIM;
    Container container =
        new Container(
            CONTAINER,
            Container.Role.APP,
            List.of(),
            claims ? List.of(new Container.ClaimUse("gpu", null)) : List.of());
    PodSpec spec =
        new PodSpec(
            List.of(container),
            Map.of(),
            wish == Wish.LAST_RACK
                ? new Affinity(Map.of("rack", "r" + (RACKS - 1)), List.of(), List.of())
                : Affinity.ANY,
            null,
            null,
            null,
            null,
            "Always",
            30,
            false,
            claims ? List.of(new PodClaim("gpu", null, TEMPLATE)) : List.of(),
            null,
            null,
            null,
            List.of());
    return new PodDraft(Desk.TENANT, name, null, Map.of("app", "bench"), spec, sizes());
  }
}
