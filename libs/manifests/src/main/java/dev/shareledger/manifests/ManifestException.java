package dev.shareledger.manifests;

import dev.shareledger.domain.value.FieldError;
import java.util.List;
import java.util.Objects;

/** A body that cannot be accepted. Its message and errors are written for the sender. */
public final class ManifestException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why a body was turned away; over HTTP these are 400, 413 and 422. */
  public enum Fault {
    UNREADABLE,
    TOO_LARGE,
    INVALID
  }

  private final Fault fault;
  private final transient List<FieldError> errors;

  public ManifestException(Fault fault, String message, List<FieldError> errors) {
    // Bad input is expected, and where it was noticed helps nobody.
    super(message, null, false, false);
    this.fault = fault;
    this.errors = List.copyOf(errors);
  }

  public ManifestException(Fault fault, String message) {
    this(fault, message, List.of());
  }

  public Fault fault() {
    return fault;
  }

  /** The faulty fields; empty unless the fault is {@link Fault#INVALID}. */
  public List<FieldError> errors() {
    return errors;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
