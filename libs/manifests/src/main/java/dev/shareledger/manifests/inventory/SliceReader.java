package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads a ResourceSlice's driver, pool, reach, counters and list of devices. */
final class SliceReader {
  private static final int MAX_DEVICES = 128;
  private static final int MAX_ELABORATE_DEVICES = 64;
  private static final Shape SPEC =
      Shape.of("driver", "pool", "devices", "sharedCounters")
          .with("nodeName", "nodeSelector", "allNodes", Reaches.PER_DEVICE);
  private static final Shape POOL = Shape.of("name", "generation", "resourceSliceCount");

  private SliceReader() {}

  static ResourceSlice read(
      Field spec, String name, Map<String, String> labels, DraVersion version) {
    SPEC.check(spec);
    String driver = NameForm.DRIVER.required(spec.get("driver"));
    ResourceSlice.Pool pool = pool(POOL.check(spec.get("pool")));
    Reach reach = Reaches.ofSlice(spec, version);
    CounterReader counters = new CounterReader(spec);
    DeviceReader reader =
        new DeviceReader(driver, version, spec.get(Reaches.PER_DEVICE).isSet(), counters);
    List<Device> devices =
        spec.get("devices").objects(MAX_DEVICES).stream().map(reader::read).toList();
    counters.checkTotal();
    if (devices.size() > MAX_ELABORATE_DEVICES
        && devices.stream().anyMatch(device -> isElaborate(device, counters.isMixed()))) {
      spec.get("devices")
          .tolerance()
          .reject(
              "has "
                  + devices.size()
                  + " entries; the limit is "
                  + MAX_ELABORATE_DEVICES
                  + " if any has taints, counters or a list of values");
    }
    return new ResourceSlice(
        name,
        labels,
        driver,
        pool,
        reach == null ? null : reach.nodeName(),
        devices,
        reach == null ? null : reach.nodeSelector(),
        reach != null && reach.allNodes(),
        counters.shared());
  }

  // Kubernetes 1.34, which a mixed slice comes from, had no lower limit for taints and counters.
  private static boolean isElaborate(Device device, boolean mixed) {
    return (!mixed && !(device.taints().isEmpty() && device.consumesCounters().isEmpty()))
        || device.attributes().values().stream().anyMatch(each -> !each.values().isEmpty());
  }

  private static ResourceSlice.Pool pool(Field pool) {
    String name = NameForm.POOL.required(pool.get("name"));
    long generation = atLeast(0, pool.get("generation"));
    Field count = pool.get("resourceSliceCount").requirePresent();
    return new ResourceSlice.Pool(name, generation, atLeast(1, count));
  }

  private static long atLeast(long min, Field field) {
    long value = Objects.requireNonNullElse(field.integer(), min);
    if (value < min) {
      field.rejectValue("must be at least " + min);
    }
    return value;
  }
}
