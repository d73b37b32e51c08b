package dev.shareledger.domain.inventory;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whether a class's requests get parts of a shareable device, or all of it. */
public enum Sharing {
  /** Except in namespaces that are labelled off. */
  ON,
  /** Only in namespaces that are labelled on. */
  CANARY,
  OFF;

  /** The label of a namespace, whose value is on or off. */
  public static final String LABEL = "shareledger.dev/sharing";

  /** Null if there is none of that name. */
  public static @Nullable Sharing named(@Nullable String name) {
    return Stream.of(values()).filter(each -> each.toString().equals(name)).findAny().orElse(null);
  }

  /** Takes what the namespace's label says, if it has one. */
  public boolean allows(@Nullable Sharing ofNamespace) {
    return this == ON ? ofNamespace != OFF : this == CANARY && ofNamespace == ON;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
