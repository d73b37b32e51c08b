package dev.shareledger.ledger.proof;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.TreeHead;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A tree that is grown and kept as the writer does it: one row of hashes for each leaf. */
final class GrownTree {
  private final List<TreeHead> heads = new ArrayList<>(List.of(TreeHead.EMPTY));
  private final List<byte[]> rows = new ArrayList<>();

  GrownTree(List<byte[]> entries) {
    for (byte[] entry : entries) {
      TreeHead.Extension grown = head(rows.size()).append(entry);
      heads.add(grown.head());
      rows.add(grown.completed());
    }
  }

  TreeHead head(int size) {
    return heads.get(size);
  }

  Checkpoint checkpoint(int size) {
    return Checkpoint.of("example.com/log", head(size));
  }

  Prover prover() {
    return new Prover(
        wanted -> wanted.stream().collect(Collectors.toMap(each -> each, this::hash)));
  }

  private Hash hash(Subtree subtree) {
    int at = subtree.level() * Hash.BYTES;
    return Hash.fromBytes(
        Arrays.copyOfRange(rows.get((int) subtree.lastLeaf()), at, at + Hash.BYTES));
  }
}
