package dev.shareledger.ledger.proof;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.ledger.tree.Hash;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/**
 * The lines of an evidence bundle: a {@link Header}, and then for each event a {@link Proof} and
 * the event itself, byte for byte. Readers pass over members that they do not know.
 */
public final class Bundle {
  private static final String KIND = "ShareLedgerEvidence";
  private static final int VERSION = 1;

  private Bundle() {}

  /**
   * Of all this, only the checkpoint is signed.
   *
   * @param selection the filters and window that were asked for
   * @param throughPosition the newest event that was considered
   */
  public record Header(
      String cluster,
      Map<String, String> selection,
      long throughPosition,
      long events,
      String checkpoint) {
    public byte[] toJson() {
      return LedgerJson.write(
          out -> {
            out.writeStartObject();
            out.writeStringProperty("kind", KIND);
            out.writeNumberProperty("version", VERSION);
            out.writeStringProperty("cluster", cluster);
            out.writePOJOProperty("selection", selection);
            out.writeNumberProperty("throughPosition", throughPosition);
            out.writeNumberProperty("events", events);
            out.writeStringProperty("checkpoint", checkpoint);
            out.writeEndObject();
          });
    }

    /**
     * Reads a bundle's first line.
     *
     * @throws IllegalArgumentException with a clause that says what is wrong
     */
    public static Header parse(byte[] line) {
      JsonNode header = json(line);
      if (!KIND.equals(header.path("kind").stringValue(""))) {
        throw new IllegalArgumentException("it is not the header of an evidence bundle");
      }
      if (number(header, "version", 1) != VERSION) {
        throw new IllegalArgumentException(
            "it has version " + header.get("version") + ", which needs a newer shareledger");
      }
      Map<String, String> selection = new LinkedHashMap<>();
      header
          .path("selection")
          .forEachEntry((name, value) -> selection.put(name, value.stringValue("")));
      return new Header(
          header.path("cluster").stringValue(""),
          selection,
          number(header, "throughPosition", -1),
          number(header, "events", 0),
          header.path("checkpoint").stringValue(""));
    }
  }

  /** The audit path of the event on the next line. */
  public record Proof(long position, List<Hash> hashes) {
    public byte[] toJson() {
      return LedgerJson.write(
          out -> {
            out.writeStartObject();
            out.writeNumberProperty("position", position);
            out.writePOJOProperty("hashes", hashes.stream().map(Hash::toString).toList());
            out.writeEndObject();
          });
    }

    /**
     * Reads the line before an event.
     *
     * @throws IllegalArgumentException with a clause that says what is wrong
     */
    public static Proof parse(byte[] line) {
      JsonNode proof = json(line);
      if (!proof.path("hashes").isArray()) {
        throw new IllegalArgumentException("it is not a proof");
      }
      return new Proof(
          number(proof, "position", 0),
          proof
              .get("hashes")
              .valueStream()
              .map(hash -> Hash.fromBytes(VerifierKey.decode("a hash", hash.stringValue(""))))
              .toList());
    }
  }

  private static JsonNode json(byte[] line) {
    try {
      // An unproved event behind a proof, on its line, would look like any other to a JSON tool.
      return LedgerJson.MAPPER
          .reader()
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(line);
    } catch (JacksonException e) {
      throw new IllegalArgumentException("it is not one whole JSON object", e);
    }
  }

  private static long number(JsonNode object, String name, long least) {
    JsonNode value = object.path(name);
    if (!value.isIntegralNumber() || !value.canConvertToLong() || value.longValue() < least) {
      throw new IllegalArgumentException(
          "its " + name + " is not a whole number from " + least + " up");
    }
    return value.longValue();
  }
}
