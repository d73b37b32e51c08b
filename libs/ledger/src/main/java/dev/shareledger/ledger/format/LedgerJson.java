package dev.shareledger.ledger.format;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.shareledger.domain.inventory.ClaimTemplate;
import dev.shareledger.domain.inventory.CsiDriver;
import dev.shareledger.domain.inventory.CsiNode;
import dev.shareledger.domain.inventory.DeviceClass;
import dev.shareledger.domain.inventory.DeviceTaintRule;
import dev.shareledger.domain.inventory.DisruptionBudget;
import dev.shareledger.domain.inventory.Kind;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.Namespace;
import dev.shareledger.domain.inventory.Node;
import dev.shareledger.domain.inventory.PersistentVolume;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.domain.inventory.StorageClass;
import dev.shareledger.domain.inventory.VolumeClaim;
import dev.shareledger.domain.quantity.Quantity;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

/**
 * The mapping of domain records to JSON. Options are explicit, since stored bytes depend on them.
 */
public final class LedgerJson {
  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                  .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
                  .disable(JsonWriteFeature.ESCAPE_NON_ASCII)
                  // Users choose label keys, and no choice may make a stored event unreadable.
                  .disable(TokenStreamFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
                  .build())
          .addModule(RequiredFields.module())
          .addModule(
              new SimpleModule()
                  .addSerializer(Quantity.class, ToStringSerializer.instance)
                  .addDeserializer(Quantity.class, new QuantityReader()))
          .changeDefaultPropertyInclusion(
              inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .enable(EnumFeature.WRITE_ENUMS_USING_TO_STRING, EnumFeature.READ_ENUMS_USING_TO_STRING)
          .disable(DateTimeFeature.WRITE_DATES_AS_TIMESTAMPS)
          .enable(
              DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
              DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          // Values are read out of the middle of a document.
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private LedgerJson() {}

  /** What a writer writes, as UTF-8. */
  public static byte[] write(Consumer<JsonGenerator> writer) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(1024);
    try (JsonGenerator out = MAPPER.createGenerator(bytes)) {
      writer.accept(out);
    }
    return bytes.toByteArray();
  }

  /** Writes a property unless it has no value. */
  public static void writeOptional(JsonGenerator out, String name, @Nullable Object value) {
    if (value != null) {
      out.writeStringProperty(name, value.toString());
    }
  }

  /** A generic record, such as {@code Stored}, around the record of one kind. */
  static JavaType around(Class<?> generic, Kind kind) {
    Class<?> content =
        switch (kind) {
          case NAMESPACE -> Namespace.class;
          case NODE -> Node.class;
          case DEVICE_CLASS -> DeviceClass.class;
          case RESOURCE_SLICE -> ResourceSlice.class;
          case DEVICE_TAINT_RULE -> DeviceTaintRule.class;
          case CLAIM_TEMPLATE -> ClaimTemplate.class;
          case RESOURCE_QUOTA -> ResourceQuota.class;
          case RUNTIME_CLASS -> RuntimeClass.class;
          case PRIORITY_CLASS -> PriorityClass.class;
          case LIMIT_RANGE -> LimitRange.class;
          case DISRUPTION_BUDGET -> DisruptionBudget.class;
          case CSI_NODE -> CsiNode.class;
          case CSI_DRIVER -> CsiDriver.class;
          case STORAGE_CLASS -> StorageClass.class;
          case PERSISTENT_VOLUME -> PersistentVolume.class;
          case VOLUME_CLAIM -> VolumeClaim.class;
          case POD_GROUP -> PodGroup.class;
        };
    return MAPPER.getTypeFactory().constructParametricType(generic, content);
  }

  private static final class QuantityReader extends ValueDeserializer<Quantity> {
    @Override
    public Quantity deserialize(JsonParser parser, DeserializationContext context) {
      return Quantity.parseStored(parser.getString());
    }
  }
}
