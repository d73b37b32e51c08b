package dev.shareledger.ledger.tree;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SHA-256 digest. Prints as base64. */
public final class Hash {
  public static final int BYTES = 32;

  // Looking the algorithm up costs more than hashing an event.
  private static final ThreadLocal<MessageDigest> SHA_256 =
      ThreadLocal.withInitial(Hash::newDigest);

  private final byte[] bytes;

  private Hash(byte[] bytes) {
    if (bytes.length != BYTES) {
      throw new IllegalArgumentException("a hash has " + BYTES + " bytes, not " + bytes.length);
    }
    this.bytes = bytes;
  }

  public static Hash fromBytes(byte[] bytes) {
    return new Hash(bytes.clone());
  }

  public static Hash fromBase64(String text) {
    return new Hash(Base64.getDecoder().decode(text));
  }

  /** The digest of the parts, one after another. */
  public static Hash of(byte[]... parts) {
    MessageDigest digest = SHA_256.get();
    for (byte[] part : parts) {
      digest.update(part);
    }
    return new Hash(digest.digest());
  }

  public static Hash ofLeaf(byte[] event) {
    return of(new byte[] {0}, event);
  }

  public static Hash ofNode(Hash left, Hash right) {
    return of(new byte[] {1}, left.bytes, right.bytes);
  }

  public byte[] toBytes() {
    return bytes.clone();
  }

  static byte[] join(List<Hash> hashes) {
    ByteBuffer joined = ByteBuffer.allocate(hashes.size() * BYTES);
    hashes.forEach(hash -> joined.put(hash.bytes));
    return joined.array();
  }

  private static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Hash that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return ByteBuffer.wrap(bytes).getInt();
  }

  @Override
  public String toString() {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
