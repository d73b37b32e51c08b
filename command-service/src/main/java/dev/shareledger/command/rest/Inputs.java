package dev.shareledger.command.rest;

import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.Names;
import dev.shareledger.web.problem.Problem;
import java.util.function.Supplier;

/** Checks names and bodies on the request's thread, and words what is wrong with them. */
final class Inputs {
  private Inputs() {}

  static String label(String field, String value) {
    if (!Names.isDnsLabel(value)) {
      throw Problem.invalid(
          field,
          Problem.quoted(value)
              + " must be 1 to 63 lower-case letters, digits or '-', with a letter or digit at each end");
    }
    return value;
  }

  static String subdomain(String field, String value) {
    if (!Names.isDnsSubdomain(value)) {
      throw Problem.invalid(
          field,
          Problem.quoted(value)
              + " must be 1 to 253 lower-case letters, digits, '-' or '.', with a letter or digit at each end of each part");
    }
    return value;
  }

  static Problem problemOf(ManifestException fault) {
    return switch (fault.fault()) {
      case UNREADABLE -> Problem.unreadable(fault.getMessage());
      case TOO_LARGE -> Problem.tooLarge(fault.getMessage());
      case INVALID -> new Problem(422, "Invalid", fault.getMessage(), fault.errors());
    };
  }

  static <T> T read(Supplier<T> reader) {
    try {
      return reader.get();
    } catch (ManifestException e) {
      throw problemOf(e);
    }
  }
}
