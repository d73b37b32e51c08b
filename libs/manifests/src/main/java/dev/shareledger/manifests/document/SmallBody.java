package dev.shareledger.manifests.document;

import java.util.Set;
import java.util.function.Function;

/** Reads a body that is one object of the ledger's own, or empty. */
public final class SmallBody {
  public static final int MAX_BYTES = 1 << 20;

  private SmallBody() {}

  /** Throws {@link ManifestException} with all the faults that the reader has recorded. */
  public static <T> T read(byte[] body, Set<String> fields, Function<Field, T> reader) {
    return read(body, MAX_BYTES, fields, reader);
  }

  /** The same, of another size. */
  public static <T> T read(
      byte[] body, int maxBytes, Set<String> fields, Function<Field, T> reader) {
    Documents documents = Documents.parse(body, maxBytes);
    Faults faults = new Faults();
    if (documents.roots().size() > 1) {
      faults.add("body", "must hold at most one document, not " + documents.roots().size());
      throw faults.toException();
    }
    Field root =
        Field.root(documents.roots().isEmpty() ? Scalar.NULL : documents.roots().get(0), faults);
    RepeatedKeys.rejectWithin(root);
    T value = reader.apply(root.object(fields));
    if (faults.count() > 0) {
      throw faults.toException();
    }
    return value;
  }
}
