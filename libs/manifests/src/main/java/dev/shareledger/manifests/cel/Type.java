package dev.shareledger.manifests.cel;

import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.types.TypeParamType;
import dev.shareledger.domain.quantity.Quantity;
import java.util.List;

/** A CEL type together with the Java class of its values. */
record Type<T>(CelType cel, Class<T> java) {
  /** Any type, but the same one wherever it occurs in a signature. */
  static final Type<Object> ANY = new Type<>(TypeParamType.create("T"), Object.class);

  static final Type<Object> DYN = new Type<>(SimpleType.DYN, Object.class);
  static final Type<Boolean> BOOL = new Type<>(SimpleType.BOOL, Boolean.class);
  static final Type<Long> INT = new Type<>(SimpleType.INT, Long.class);
  static final Type<Double> DOUBLE = new Type<>(SimpleType.DOUBLE, Double.class);
  static final Type<String> STRING = new Type<>(SimpleType.STRING, String.class);
  static final Type<List<?>> STRINGS = listOf(SimpleType.STRING);
  static final Type<Quantity> QUANTITY = opaque("Quantity", Quantity.class);
  static final Type<Semver> SEMVER = opaque("Semver", Semver.class);

  static <T> Type<T> opaque(String name, Class<T> java) {
    return new Type<>(OpaqueType.create("kubernetes." + name), java);
  }

  @SuppressWarnings("unchecked") // A class literal cannot have a wildcard.
  static Type<List<?>> listOf(CelType item) {
    return new Type<>(ListType.create(item), (Class<List<?>>) (Class<?>) List.class);
  }
}
