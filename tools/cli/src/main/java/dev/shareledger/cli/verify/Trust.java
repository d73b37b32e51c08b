package dev.shareledger.cli.verify;

import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import dev.shareledger.ledger.verify.Fault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Which keys an auditor believes, and how that moves on when the ledger's key is rotated. */
final class Trust {
  private final List<VerifierKey> given;
  private final boolean rotation;

  /** Without {@code rotation}, no key is ever taken on another's word. */
  Trust(List<VerifierKey> given, boolean rotation) {
    this.given = given;
    this.rotation = rotation;
  }

  /**
   * The key to pin from now on, or none if no trusted key has signed. Either is put in the report.
   *
   * @param offered the keys that the server lists, which prove nothing by themselves
   * @param pinned those that were pinned in turn, the present one last
   */
  Optional<VerifierKey> judge(
      SignedCheckpoint signed, List<VerifierKey> offered, List<VerifierKey> pinned, Report report) {
    String origin = signed.checkpoint().origin();
    List<VerifierKey> known = renamed(pinned, origin);
    // A given key holds under a new origin too, since a change of origin is judged by itself.
    List<VerifierKey> trusted = new ArrayList<>(given);
    trusted.addAll(renamed(given.stream().filter(pinned::contains).toList(), origin));
    // A pin counts beside the given keys only if it is one of them, or has come down from one.
    if (!known.isEmpty()
        && (given.isEmpty()
            || (rotation && !Collections.disjoint(known, renamed(given, origin))))) {
      trusted.add(known.get(known.size() - 1));
    }
    boolean firstUse = trusted.isEmpty();
    Optional<VerifierKey> signer = signed.signer(firstUse ? offered : trusted);
    if (signer.isEmpty()) {
      report.fault(unsigned("the server's checkpoint", signed, firstUse ? offered : trusted));
      report.note(
          "If the key was replaced, get the new one from the ledger's operators by another way, and give it with --key.");
      return signer;
    }
    report.signedBy(signer.get());
    if (firstUse) {
      report.note(
          "Trusting the server's key "
              + signer.get().id()
              + " on first use. Compare it with a copy from elsewhere, or give that with --key.");
    }
    VerifierKey current =
        signed.signer(offered.stream().filter(signed::handsOverTo).toList()).orElse(signer.get());
    if (!rotation || current.equals(signer.get())) {
      return signer;
    }
    report.note(
        "The ledger's key is now "
            + current
            + ". The trusted key "
            + signer.get().id()
            + " has vouched for it, so it is pinned in its place.");
    return Optional.of(current);
  }

  /** One private key signs under each of a log's origins. */
  static List<VerifierKey> renamed(List<VerifierKey> keys, String origin) {
    return keys.stream().map(key -> key.named(origin)).toList();
  }

  static Fault unsigned(String what, SignedCheckpoint signed, List<VerifierKey> keys) {
    String origin = signed.checkpoint().origin();
    List<String> ids =
        keys.stream()
            .filter(key -> key.name().equals(origin))
            .map(VerifierKey::id)
            .distinct()
            .toList();
    String why;
    if (ids.isEmpty()) {
      why = "it is for " + origin + ", and no key is";
    } else if (Collections.disjoint(ids, signed.keyIds())) {
      why =
          "it is signed by "
              + String.join(", ", signed.keyIds())
              + ", not by "
              + String.join(" or ", ids);
    } else {
      why = "the signature does not fit its text, so it has been changed";
    }
    return Fault.of(Fault.Kind.UNKNOWN_KEY, "No trusted key has signed " + what + ": " + why + ".");
  }
}
