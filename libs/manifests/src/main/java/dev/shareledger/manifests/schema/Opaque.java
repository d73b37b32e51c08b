package dev.shareledger.manifests.schema;

import dev.shareledger.domain.device.DriverConfig;
import dev.shareledger.manifests.document.CompactJson;
import dev.shareledger.manifests.document.Field;
import tools.jackson.core.JsonGenerator;

/** The {@code opaque} of a class's, a claim's or an allocation's config. */
public final class Opaque {
  private static final int MAX_BYTES = 10_240;
  private static final Shape SHAPE = Shape.of("driver", "parameters");

  private Opaque() {}

  /** Reads it from the entry of a {@code config} list that holds it. */
  public static DriverConfig read(Field config) {
    Field opaque = config.get("opaque");
    if (!opaque.requireObject()) {
      return new DriverConfig("", "");
    }
    String driver = NameForm.DRIVER.required(SHAPE.check(opaque).get("driver"));
    Field parameters = opaque.get("parameters");
    return new DriverConfig(
        driver, parameters.requireObject() ? CompactJson.of(parameters, MAX_BYTES) : "");
  }

  public static void write(JsonGenerator out, DriverConfig config) {
    out.writeObjectPropertyStart("opaque");
    out.writeStringProperty("driver", config.driver());
    out.writeName("parameters");
    out.writeRawValue(config.parameters());
    out.writeEndObject();
  }
}
