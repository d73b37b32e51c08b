package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Reads a ResourceSlice's driver, pool, node and list of devices. */
final class SliceReader {
  static final String ONE_NODE = "a slice's devices belong to the one node in spec.nodeName";

  private static final int MAX_DEVICES = 128;
  private static final String[] WIDER_REACH = {
    "nodeSelector", "allNodes", "perDeviceNodeSelection"
  };
  private static final Shape SPEC =
      Shape.of("driver", "pool", "nodeName", "devices")
          .refusing(ONE_NODE, WIDER_REACH)
          .refusing("devices cannot be partitioned", "sharedCounters");
  private static final Shape POOL = Shape.of("name", "generation", "resourceSliceCount");

  private SliceReader() {}

  static ResourceSlice read(
      Field spec, String name, Map<String, String> labels, DraVersion version) {
    SPEC.check(spec);
    String driver = NameForm.DRIVER.required(spec.get("driver"));
    ResourceSlice.Pool pool = pool(POOL.check(spec.get("pool")));
    // Where a wider reach has just been refused, a missing node is not a second fault.
    boolean refused = Arrays.stream(WIDER_REACH).anyMatch(field -> spec.get(field).isSet());
    String node = refused ? "" : NameForm.DNS_SUBDOMAIN.required(spec.get("nodeName"));
    List<Device> devices = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Field item : spec.get("devices").items(MAX_DEVICES)) {
      if (item.requireObject()) {
        Device device = DeviceReader.read(item, driver, version);
        if (!device.name().isEmpty() && !names.add(device.name())) {
          item.get("name").rejectValue("is the name of an earlier device");
        }
        devices.add(device);
      }
    }
    return new ResourceSlice(name, labels, driver, pool, node, devices);
  }

  private static ResourceSlice.Pool pool(Field pool) {
    String name = NameForm.POOL.required(pool.get("name"));
    long generation = atLeast(0, pool.get("generation"));
    Field count = pool.get("resourceSliceCount");
    if (!count.isPresent()) {
      count.reject("is required");
    }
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
