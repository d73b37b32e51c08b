package dev.shareledger.manifests.document;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.value.FieldError;
import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestException.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with one body, so that one answer can say it all. */
public final class Faults {
  private static final int MAX_LISTED = 100;
  private static final int MAX_PASSED_OVER = 32;

  private final List<FieldError> listed = new ArrayList<>();
  private final @Nullable Set<String> passedOver;
  private int count;

  public Faults() {
    passedOver = null;
  }

  private Faults(Set<String> passedOver) {
    this.passedOver = passedOver;
  }

  /**
   * For what Kubernetes has admitted. What the ledger cannot honour is then noted, and no fault.
   */
  public static Faults tolerant() {
    return new Faults(new TreeSet<>());
  }

  public boolean isTolerant() {
    return passedOver != null;
  }

  /** The fields that were noted, without their indices and keys. */
  public Set<String> passedOver() {
    return requireNonNullElse(passedOver, Set.of());
  }

  void passOver(Field field) {
    String path = field.path().replaceAll("\\[[^]]*]", "[]");
    if (passedOver != null
        && passedOver.size() < MAX_PASSED_OVER
        && !path.matches("(metadata|status)\\b.*")) {
      passedOver.add(path);
    }
  }

  /** Forgets the faults since an earlier {@link #count}. */
  void backTo(int earlierCount) {
    listed.subList(Math.min(earlierCount, listed.size()), listed.size()).clear();
    count = earlierCount;
  }

  public void add(String field, String detail) {
    if (count++ < MAX_LISTED) {
      listed.add(new FieldError(field, detail));
    }
  }

  void add(Field field, String detail) {
    add(count < MAX_LISTED ? field.path() : "", detail);
  }

  public int count() {
    return count;
  }

  /** Says which object the faults since an earlier {@link #count} belong to. */
  public void nameObjectSince(int earlierCount, String object) {
    for (int i = earlierCount; i < listed.size(); i++) {
      FieldError error = listed.get(i);
      listed.set(i, new FieldError(error.field(), error.detail(), object));
    }
  }

  /** Needs at least one fault. The message spells out the first, for those who print only that. */
  public ManifestException toException() {
    FieldError first = listed.get(0);
    String message =
        (first.object() == null ? "" : first.object() + ": ")
            + first.field()
            + ": "
            + first.detail();
    if (count > MAX_LISTED) {
      message += " (" + count + " errors in all; only the first " + MAX_LISTED + " are listed)";
    } else if (count > 1) {
      message += " (" + count + " errors in all)";
    }
    return new ManifestException(Fault.INVALID, message, listed);
  }
}
