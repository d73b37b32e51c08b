package dev.shareledger.ledger.format;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.device.Attribute;
import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.event.DeletionRefused;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.ShareAllocated;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.mirror.ObjectRef;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.Hash;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the event records by reflection, so that a new type or field is covered unasked. */
final class RandomEvents {
  private static final List<String> PLAIN =
      List.of(
          "a", "gpu-0", " ", "\"", "\\", "/", "é", "日本", "🚀", "\\u0041", ",\"data\":{}", "\u2028");
  private static final List<String> CONTROL =
      List.of("\n", "\r", "\t", "\0", "\u007f", "\u0085", "\uffff");
  private static final List<String> SUFFIXES =
      List.of("", "n", "u", "m", "k", "G", "E", "Ki", "Gi", "Ei", "e3", "e-6", "e21");

  private final SplittableRandom random;

  RandomEvents(long seed) {
    random = new SplittableRandom(seed);
  }

  RecordedEvent next() {
    long position = random.nextInt(10) == 0 ? 0 : random.nextLong(1, Long.MAX_VALUE);
    Instant time =
        Instant.ofEpochSecond(
            random.nextLong(1L << 33), random.nextInt(3) * random.nextInt(400_000_000));
    Attribution who =
        new Attribution(text(false), maybe(text(false)), maybe(text(false)), maybe(text(false)));
    Envelope envelope =
        new Envelope(
            hash().toString(),
            Samples.ORIGIN,
            "prod",
            new Stamp(position, time),
            who,
            hash().toString(),
            position == 0 ? null : hash(),
            maybe(new CommandEnd(maybe(hash()), hash())),
            new KubeTimes(maybe(time), maybe(time)));
    return new RecordedEvent(envelope, (Event) value(Event.class, false));
  }

  private Object value(Type type, boolean complete) {
    if (type instanceof TypeVariable<?> variable) {
      return value(variable.getBounds()[0], complete);
    }
    if (type instanceof ParameterizedType generic) {
      return collection(generic, complete);
    }
    Class<?> plain = (Class<?>) type;
    if (plain == String.class) {
      return text(true);
    } else if (plain == long.class || plain == Long.class) {
      return random.nextLong() >>> random.nextInt(1, 64);
    } else if (plain == int.class || plain == Integer.class) {
      return random.nextInt(3) * random.nextInt(1 << 29);
    } else if (plain == ObjectRef.class) {
      return oneOf(
          List.of(
              ObjectRef.ofPod("ml", text(true)),
              ObjectRef.ofClaim("ml", text(true)),
              new ObjectRef("Node", "a")));
    } else if (plain == Attribute.class) {
      return attribute();
    } else if (plain == Reach.class) {
      return oneOf(
          List.of(
              Reach.ALL,
              Reach.of(text(true)),
              Reach.of((NodeSelector) filled(NodeSelector.class, complete))));
    } else if (plain == boolean.class) {
      return random.nextBoolean();
    } else if (plain == Quantity.class) {
      return Quantity.parse(
          random.nextInt(-10, 5_000) + oneOf(List.of("", ".5", ".001")) + oneOf(SUFFIXES));
    } else if (plain == Instant.class) {
      return Instant.ofEpochSecond(random.nextLong(1L << 33), random.nextInt(1_000_000_000));
    } else if (plain.isEnum()) {
      return oneOf(List.of(plain.getEnumConstants()));
    } else if (plain.isSealed()) {
      return value(oneOf(recordsOf(plain).toList()), complete);
    }
    return filled(plain, complete);
  }

  static Stream<Class<?>> recordsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(RandomEvents::recordsOf)
        : Stream.of(type);
  }

  private Attribute attribute() {
    Attribute.Type type = oneOf(List.of(Attribute.Type.values()));
    return random.nextBoolean()
        ? new Attribute(type, text(true))
        : Attribute.listOf(type, List.of(text(true), text(true)));
  }

  private Object collection(ParameterizedType type, boolean complete) {
    Type[] arguments = type.getActualTypeArguments();
    Map<String, Object> entries = new LinkedHashMap<>();
    for (int left = random.nextInt(4); left > 0; left--) {
      entries.put(text(true), value(arguments[arguments.length - 1], complete));
    }
    return type.getRawType() == Map.class ? entries : List.copyOf(entries.values());
  }

  private Object filled(Class<?> type, boolean complete) {
    RecordComponent[] fields = type.getRecordComponents();
    Object[] values = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      // An allocated claim always has its UID.
      boolean allocatedClaim =
          type == ShareAllocated.class && fields[i].getType() == ClaimDraft.class;
      Object value = value(fields[i].getGenericType(), complete || allocatedClaim);
      // The key of a namespaced object is always "<namespace>/<name>".
      if (InventoryObject.Namespaced.class.isAssignableFrom(type)
          && fields[i].getName().equals("namespace")) {
        value = "ml";
      } else if (type == DeletionRefused.class && fields[i].getName().equals("name")) {
        value = "ml/" + value;
      }
      boolean optional = fields[i].getAnnotatedType().isAnnotationPresent(Nullable.class);
      values[i] = optional && !complete ? maybe(value) : value;
    }
    try {
      return type.getConstructor(
              Arrays.stream(fields).map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot make a random " + type, e);
    }
  }

  private String text(boolean controls) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(5); left > 0; left--) {
      text.append(oneOf(controls && random.nextInt(4) == 0 ? CONTROL : PLAIN));
    }
    return text.toString();
  }

  private Hash hash() {
    byte[] bytes = new byte[Hash.BYTES];
    random.nextBytes(bytes);
    return Hash.fromBytes(bytes);
  }

  private <T> T maybe(T value) {
    return random.nextBoolean() ? value : null;
  }

  private <T> T oneOf(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
