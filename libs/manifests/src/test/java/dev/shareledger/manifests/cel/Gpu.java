package dev.shareledger.manifests.cel;

import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.device.SelectorEngine.Verdict;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;
import java.util.Map;

/** One device to run selectors on. In an expression, $A and $C are its own domain's two maps. */
final class Gpu {
  static final String DRIVER = "gpu.example.com";
  static final CelSelectors SELECTORS = new CelSelectors();
  static final Device DEVICE =
      new Device(
          "gpu-0",
          Map.of(
              "model", new Attribute(Attribute.Type.STRING, "L40S-pcie"),
              "index", new Attribute(Attribute.Type.INT, "3"),
              "gpu.example.com/ecc", new Attribute(Attribute.Type.BOOL, "true"),
              "firmware", new Attribute(Attribute.Type.VERSION, "2.10.1-rc.2+b7"),
              "lanes", Attribute.listOf(Attribute.Type.INT, List.of("4", "8")),
              "apis", Attribute.listOf(Attribute.Type.VERSION, List.of("1.2.0", "2.0.0")),
              "bus.example.com/root", new Attribute(Attribute.Type.STRING, "pci0")),
          Map.of("memory", new Capacity(Quantity.parse("48Gi"), null)),
          true);

  private Gpu() {}

  static Verdict verdict(String expression) {
    return SELECTORS.evaluate(expand(expression), DRIVER, DEVICE);
  }

  static String problem(String expression) {
    return SELECTORS.problemWith(expand(expression));
  }

  static String expand(String expression) {
    return expression
        .replace("$A", "device.attributes['gpu.example.com']")
        .replace("$C", "device.capacity['gpu.example.com']");
  }
}
