package dev.shareledger.manifests.inventory;

import dev.shareledger.domain.device.Taint;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.schema.DraVersion;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Output;
import dev.shareledger.manifests.schema.Selectors;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Taints;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** Reads and writes a DeviceTaintRule. */
final class TaintRules {
  static final List<String> VERSIONS =
      List.of(DraVersion.V1.toString(), DraVersion.V1BETA2.toString(), DraVersion.V1ALPHA3);
  private static final String[] ALPHA_FIELDS = {"deviceClassName", "selectors"};
  private static final Shape SPEC = Shape.of("deviceSelector", "taint");
  private static final Shape NAMES = Shape.of("driver", "pool", "device");
  private static final Shape ALPHA_SELECTOR = NAMES.with(ALPHA_FIELDS);
  private static final Shape SELECTOR =
      NAMES.refusing("only " + DraVersion.V1ALPHA3 + " has it", ALPHA_FIELDS);

  private TaintRules() {}

  static DeviceTaintRule read(
      Field spec,
      String name,
      Map<String, String> labels,
      String apiVersion,
      CelSelectors selectors) {
    Field field = SPEC.check(spec).get("deviceSelector");
    boolean alpha = apiVersion.equals(DraVersion.V1ALPHA3);
    (alpha ? ALPHA_SELECTOR : SELECTOR).check(field);
    // An empty name that passed for an absent one would taint every device.
    DeviceTaintRule.Selector selector =
        new DeviceTaintRule.Selector(
            NameForm.DRIVER.ifPresent(field.get("driver")),
            NameForm.POOL.ifPresent(field.get("pool")),
            NameForm.DNS_LABEL.ifPresent(field.get("device")),
            NameForm.DNS_SUBDOMAIN.ifPresent(field.get("deviceClassName")),
            Selectors.read(field.get("selectors"), selectors));
    Field taint = spec.get("taint");
    return new DeviceTaintRule(
        name,
        labels,
        field.isPresent() ? selector : null,
        taint.requireObject() ? Taints.read(taint) : new Taint("", null, "", null));
  }

  /** The newest version that has all of its fields. */
  static String apiVersion(DeviceTaintRule rule) {
    DeviceTaintRule.Selector selector = rule.deviceSelector();
    boolean alpha =
        selector != null && (selector.deviceClassName() != null || !selector.selectors().isEmpty());
    return alpha ? DraVersion.V1ALPHA3 : DraVersion.V1.toString();
  }

  /** Writes the properties of its spec. */
  static void write(JsonGenerator out, DeviceTaintRule rule) {
    DeviceTaintRule.Selector selector = rule.deviceSelector();
    if (selector != null) {
      out.writeObjectPropertyStart("deviceSelector");
      Output.textUnlessNull(out, "driver", selector.driver());
      Output.textUnlessNull(out, "pool", selector.pool());
      Output.textUnlessNull(out, "device", selector.device());
      Output.textUnlessNull(out, "deviceClassName", selector.deviceClassName());
      Output.selectors(out, selector.selectors());
      out.writeEndObject();
    }
    out.writeObjectPropertyStart("taint");
    Taints.write(out, rule.taint());
    out.writeEndObject();
  }
}
