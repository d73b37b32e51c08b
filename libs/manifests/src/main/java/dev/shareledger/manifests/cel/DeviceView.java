package dev.shareledger.manifests.cel;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import dev.cel.common.types.CelType;
import dev.cel.common.types.CelTypeProvider;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.StructType;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.Capacity;
import dev.shareledger.domain.device.Device;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The variable {@code device}, or one of the maps in it. Keys come in order, on every run. */
final class DeviceView extends AbstractMap<String, Object> {
  private static final Map<String, CelType> FIELDS =
      Map.of(
          "driver",
          SimpleType.STRING,
          "allowMultipleAllocations",
          SimpleType.BOOL,
          "attributes",
          byDomain(SimpleType.DYN),
          "capacity",
          byDomain(Type.QUANTITY.cel()));

  static final String NAME = "device";
  static final StructType TYPE =
      StructType.create(
          "kubernetes.DRADevice",
          ImmutableSet.copyOf(FIELDS.keySet()),
          name -> Optional.ofNullable(FIELDS.get(name)));

  static final CelTypeProvider TYPES =
      new CelTypeProvider() {
        @Override
        public ImmutableList<CelType> types() {
          return ImmutableList.of(TYPE);
        }

        @Override
        public Optional<CelType> findType(String name) {
          return name.equals(TYPE.name()) ? Optional.of(TYPE) : Optional.empty();
        }
      };

  private final Map<String, Object> members = new TreeMap<>();
  private final @Nullable Object fallback;

  private DeviceView(@Nullable Object fallback) {
    this.fallback = fallback;
  }

  static DeviceView of(String driver, Device device) {
    DeviceView view = new DeviceView(null);
    view.members.put("driver", driver);
    view.members.put("allowMultipleAllocations", device.allowMultipleAllocations());
    view.members.put("attributes", byDomain(driver, device.attributes(), DeviceView::valueOf));
    view.members.put("capacity", byDomain(driver, device.capacity(), Capacity::value));
    return view;
  }

  private static CelType byDomain(CelType value) {
    return MapType.create(SimpleType.STRING, MapType.create(SimpleType.STRING, value));
  }

  private static <V> DeviceView byDomain(
      String driver, Map<String, V> values, Function<V, Object> convert) {
    DeviceView domains = new DeviceView(Map.of());
    values.forEach(
        (name, value) -> {
          int slash = name.indexOf('/');
          String domain = slash < 0 ? driver : name.substring(0, slash);
          DeviceView ids =
              (DeviceView) domains.members.computeIfAbsent(domain, unused -> new DeviceView(null));
          ids.members.put(name.substring(slash + 1), convert.apply(value));
        });
    return domains;
  }

  private static Object valueOf(Attribute attribute) {
    String single = attribute.value();
    return single != null
        ? valueOf(attribute.type(), single)
        : attribute.values().stream().map(item -> valueOf(attribute.type(), item)).toList();
  }

  private static Object valueOf(Attribute.Type type, String text) {
    return switch (type) {
      case INT -> Long.valueOf(text);
      case BOOL -> Boolean.valueOf(text);
      case STRING -> text;
      case VERSION -> requireNonNull(Semver.parse(text), "not a semantic version");
    };
  }

  /** Without the empty map that stands in for an unknown domain. */
  Map<String, Object> listed() {
    return Collections.unmodifiableMap(members);
  }

  @Override
  public @Nullable Object get(Object key) {
    return key instanceof String ? members.getOrDefault(key, fallback) : null;
  }

  @Override
  public boolean containsKey(Object key) {
    return key instanceof String && (fallback != null || members.containsKey(key));
  }

  @Override
  public Set<Map.Entry<String, Object>> entrySet() {
    return listed().entrySet();
  }
}
