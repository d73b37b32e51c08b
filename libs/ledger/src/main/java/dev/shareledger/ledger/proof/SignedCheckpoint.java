package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.tree.Hash;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A checkpoint as a C2SP signed note. Holding one proves nothing until {@link #signer} says so. */
public final class SignedCheckpoint {
  /** Room for 16 post-quantum cosignatures, which the format asks for. */
  public static final int MAX_LENGTH = 128 * 1024;

  private static final int MAX_SIGNATURES = 100;
  private static final String DASH = "\u2014 ";
  private static final String SUCCESSOR = "key ";
  private static final Pattern SIZE = Pattern.compile("0|[1-9][0-9]{0,17}");

  /** The bytes are a key's id and then its signature. */
  private record Line(String name, byte[] bytes) {
    String keyId() {
      return HexFormat.of().formatHex(bytes, 0, VerifierKey.ID_BYTES);
    }

    byte[] signature() {
      return Arrays.copyOfRange(bytes, VerifierKey.ID_BYTES, bytes.length);
    }
  }

  private final Checkpoint checkpoint;
  private final String signedText;
  private final List<Line> lines;

  private SignedCheckpoint(Checkpoint checkpoint, String signedText, List<Line> lines) {
    this.checkpoint = checkpoint;
    this.signedText = signedText;
    this.lines = List.copyOf(lines);
  }

  /**
   * Signs with each key, in order. Several keys also sign a fourth line that names the first of
   * them. Anyone could add a signature to a note, so only that line shows that they vouch for it.
   */
  public static SignedCheckpoint sign(Checkpoint checkpoint, List<SigningKey> keys) {
    if (keys.isEmpty() || keys.size() > MAX_SIGNATURES) {
      throw new IllegalArgumentException(
          "a checkpoint takes 1 to " + MAX_SIGNATURES + " keys, not " + keys.size());
    }
    String text =
        checkpoint.text()
            + (keys.size() == 1
                ? ""
                : SUCCESSOR + keys.get(0).verifier(checkpoint.origin()) + "\n");
    List<Line> lines = new ArrayList<>();
    for (SigningKey key : keys) {
      byte[] id = HexFormat.of().parseHex(key.verifier(checkpoint.origin()).id());
      byte[] signature = key.sign(text.getBytes(UTF_8));
      lines.add(
          new Line(
              checkpoint.origin(),
              ByteBuffer.allocate(id.length + signature.length).put(id).put(signature).array()));
    }
    return new SignedCheckpoint(checkpoint, text, lines);
  }

  /**
   * Reads a note, also one to which an editor has added a byte order mark, carriage returns or
   * white space at the ends of lines. No signed line can hold those.
   *
   * @throws IllegalArgumentException with a clause that says what is wrong
   */
  public static SignedCheckpoint parse(String note) {
    if (note.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("it is longer than " + MAX_LENGTH + " characters");
    }
    List<String> all = note.replaceFirst("^\uFEFF", "").strip().lines().map(String::strip).toList();
    if (all.stream().anyMatch(line -> line.chars().anyMatch(c -> c < ' '))) {
      throw new IllegalArgumentException("it holds a control character");
    }
    int gap = all.indexOf("");
    if (gap < 3) {
      throw new IllegalArgumentException(
          "it does not have an origin, a size and a root hash, then an empty line and a signature");
    }
    if (!SIZE.matcher(all.get(1)).matches()) {
      throw new IllegalArgumentException("its second line is not a size");
    }
    byte[] root = VerifierKey.decode("its root hash", all.get(2));
    if (root.length != Hash.BYTES) {
      throw new IllegalArgumentException("its root hash has " + root.length + " bytes, not 32");
    }
    List<String> signatures = all.subList(gap + 1, all.size());
    if (signatures.size() > MAX_SIGNATURES) {
      throw new IllegalArgumentException("it has more than " + MAX_SIGNATURES + " signatures");
    }
    return new SignedCheckpoint(
        new Checkpoint(all.get(0), Long.parseLong(all.get(1)), Hash.fromBytes(root)),
        String.join("\n", all.subList(0, gap)) + "\n",
        signatures.stream().map(SignedCheckpoint::line).toList());
  }

  private static Line line(String text) {
    String[] words = text.split(" ");
    if (!text.startsWith(DASH)
        || words.length != 3
        || words[1].isEmpty()
        || words[1].contains("+")) {
      throw new IllegalArgumentException(
          "a signature line is not an em dash, a name and a signature");
    }
    byte[] bytes = VerifierKey.decode("a signature", words[2]);
    if (bytes.length <= VerifierKey.ID_BYTES) {
      throw new IllegalArgumentException("a signature has only " + bytes.length + " bytes");
    }
    return new Line(words[1], bytes);
  }

  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Whether the signed text names this key as the one that takes over from the other signers. */
  public boolean handsOverTo(VerifierKey key) {
    return signedText.lines().skip(3).anyMatch((SUCCESSOR + key)::equals);
  }

  /** The ids of the keys that the note claims, in hex. The ledger's current key is the first. */
  public List<String> keyIds() {
    return lines.stream().map(Line::keyId).toList();
  }

  /**
   * The first of its signers that is among these keys, under its own origin. Signatures of other
   * keys are ignored. Empty also if any of these keys has a signature here that does not hold.
   */
  public Optional<VerifierKey> signer(Collection<VerifierKey> trusted) {
    List<VerifierKey> signers = new ArrayList<>();
    for (Line line : lines) {
      for (VerifierKey key : trusted) {
        if (key.name().equals(checkpoint.origin())
            && key.name().equals(line.name())
            && key.id().equals(line.keyId())) {
          if (!key.accepts(signedText.getBytes(UTF_8), line.signature())) {
            return Optional.empty();
          }
          signers.add(key);
        }
      }
    }
    return signers.stream().findFirst();
  }

  /** The whole note. */
  @Override
  public String toString() {
    StringBuilder note = new StringBuilder(signedText).append('\n');
    for (Line line : lines) {
      note.append(DASH).append(line.name()).append(' ');
      note.append(Base64.getEncoder().encodeToString(line.bytes())).append('\n');
    }
    return note.toString();
  }
}
