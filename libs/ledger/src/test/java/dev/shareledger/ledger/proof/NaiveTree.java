package dev.shareledger.ledger.proof;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** RFC 6962, section 2.1, recursion for recursion. It shares no code with the product. */
final class NaiveTree {
  private final List<byte[]> entries;
  private final Map<List<Integer>, byte[]> known = new HashMap<>();

  NaiveTree(List<byte[]> entries) {
    this.entries = entries;
  }

  /** MTH(D[from:to]), in base64. */
  String root(int from, int to) {
    return Base64.getEncoder().encodeToString(mth(from, to));
  }

  /** PATH(m, D[from:to]). */
  List<String> path(int m, int from, int to) {
    if (to - from == 1) {
      return List.of();
    }
    int k = split(to - from);
    return m < k
        ? then(path(m, from, from + k), root(from + k, to))
        : then(path(m - k, from + k, to), root(from, from + k));
  }

  /** SUBPROOF(m, D[from:to], b). */
  List<String> subproof(int m, int from, int to, boolean b) {
    if (m == to - from) {
      return b ? List.of() : List.of(root(from, to));
    }
    int k = split(to - from);
    return m <= k
        ? then(subproof(m, from, from + k, b), root(from + k, to))
        : then(subproof(m - k, from + k, to, false), root(from, from + k));
  }

  private byte[] mth(int from, int to) {
    byte[] hash = known.get(List.of(from, to));
    if (hash == null) {
      int k = split(to - from);
      hash =
          switch (to - from) {
            case 0 -> sha256();
            case 1 -> sha256(new byte[] {0}, entries.get(from));
            default -> sha256(new byte[] {1}, mth(from, from + k), mth(from + k, to));
          };
      known.put(List.of(from, to), hash);
    }
    return hash;
  }

  private static int split(int n) {
    int k = 1;
    while (2 * k < n) {
      k *= 2;
    }
    return k;
  }

  private static List<String> then(List<String> first, String last) {
    List<String> all = new ArrayList<>(first);
    all.add(last);
    return all;
  }

  private static byte[] sha256(byte[]... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      Stream.of(parts).forEach(digest::update);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
