package dev.shareledger.web.auth;

import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a token makes its bearer. Prints as tokens spell it. */
enum Role {
  ADMIN,
  PLATFORM,
  NODE,
  NOMINATOR,
  AUDITOR,
  OPERATOR,
  MIRROR;

  /** Null for a name that is not one of ours; an issuer's roles may serve other programs too. */
  static @Nullable Role named(@Nullable String name) {
    return Stream.of(values()).filter(role -> role.toString().equals(name)).findAny().orElse(null);
  }

  /** Whether it holds only in the namespaces that are named, and so in none by default. */
  boolean needsNamespaces() {
    return this == PLATFORM || this == NOMINATOR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
