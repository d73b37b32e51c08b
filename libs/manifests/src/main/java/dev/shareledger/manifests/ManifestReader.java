package dev.shareledger.manifests;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.claim.ClaimReader;
import dev.shareledger.manifests.document.Documents;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Faults;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.RepeatedKeys;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Reads request bodies, JSON or YAML, into valid domain records. Safe to share between threads.
 *
 * <p>Every method throws {@link ManifestException} with all the faults that it found. A field that
 * would change a decision is either kept or refused, never dropped.
 */
public final class ManifestReader {
  /** The largest body that {@link #readObjects} takes. */
  public static final int MAX_APPLY_BYTES = 32 << 20;

  /** The largest body that the other methods take. */
  public static final int MAX_OBJECT_BYTES = 1 << 20;

  private static final Set<String> CLUSTER_FIELDS = Set.of("mode", "settings");

  private final CelSelectors selectors;

  public ManifestReader(CelSelectors selectors) {
    this.selectors = selectors;
  }

  /** Reads one object, several documents or a list, in the order given. */
  public List<Entry> readObjects(byte[] body) {
    return new EntryReader(selectors).read(Documents.parse(body, MAX_APPLY_BYTES));
  }

  /**
   * Reads exactly one ResourceClaim.
   *
   * @param namespace the route's namespace, which the body may repeat but not contradict
   * @param nameSuffix completes {@code metadata.generateName} with a few lower-case letters and
   *     digits; asked only if there is no name
   */
  public ClaimDraft readClaim(byte[] body, String namespace, Supplier<String> nameSuffix) {
    Documents documents = Documents.parse(body, MAX_OBJECT_BYTES);
    Faults faults = new Faults();
    if (documents.roots().size() != 1) {
      faults.add(
          "kind",
          "the body must hold one ResourceClaim, not " + documents.roots().size() + " documents");
      throw faults.toException();
    }
    Field root = only(documents, faults);
    ClaimDraft draft = ClaimReader.read(root, namespace, nameSuffix, selectors);
    if (draft == null || faults.count() > 0) {
      faults.nameObjectSince(0, ClaimReader.describe(root));
      throw faults.toException();
    }
    return draft;
  }

  /** Checks the body that creates a cluster. Every cluster is an authority, without settings. */
  public void readCluster(byte[] body) {
    Documents documents = Documents.parse(body, MAX_OBJECT_BYTES);
    Faults faults = new Faults();
    if (documents.roots().size() > 1) {
      faults.add("body", "must hold at most one document, not " + documents.roots().size());
    } else if (!documents.roots().isEmpty()) {
      Field root = only(documents, faults).object(CLUSTER_FIELDS);
      Field mode = root.get("mode");
      String text = mode.text();
      if (text != null && !text.equals("authority")) {
        mode.rejectValue("is not supported; the only mode is \"authority\"");
      }
      for (Field setting : root.get("settings").members()) {
        setting.reject("unknown setting " + Excerpt.quoted(setting.key()) + "; a cluster has none");
      }
    }
    if (faults.count() > 0) {
      throw faults.toException();
    }
  }

  private static Field only(Documents documents, Faults faults) {
    Field root = Field.root(documents.roots().get(0), faults);
    if (documents.repeatsKeys()) {
      RepeatedKeys.rejectWithin(root);
    }
    return root;
  }
}
