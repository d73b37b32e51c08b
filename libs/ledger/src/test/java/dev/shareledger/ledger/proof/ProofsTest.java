package dev.shareledger.ledger.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.ledger.tree.Hash;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProofsTest {
  private static final int MAX_SIZE = 300;
  private static final int MAX_SIZE_FOR_WRONG_PROOFS = 40;
  private static final Hash OTHER = Hash.ofLeaf("in no tree".getBytes(UTF_8));
  private static final List<byte[]> ENTRIES =
      IntStream.range(0, MAX_SIZE).mapToObj(i -> ("event " + i).getBytes(UTF_8)).toList();
  private static final NaiveTree NAIVE = new NaiveTree(ENTRIES);
  private static final GrownTree TREE = new GrownTree(ENTRIES);
  private static final Prover PROVER = TREE.prover();

  @Test
  void everyRootIsTheNaiveOne() {
    for (int size = 0; size <= MAX_SIZE; size++) {
      assertThat(TREE.head(size).root()).hasToString(NAIVE.root(0, size));
      assertThat(PROVER.head(size)).isEqualTo(TREE.head(size));
    }
  }

  @Test
  void everyInclusionProofIsTheNaiveOneAndHolds() {
    for (int size = 1; size <= MAX_SIZE; size++) {
      List<List<Hash>> together =
          PROVER.inclusions(LongStream.range(0, size).boxed().toList(), size);
      for (int at = 0; at < size; at++) {
        List<Hash> path = PROVER.inclusion(at, size);
        assertThat(texts(path)).as("%d of %d", at, size).isEqualTo(NAIVE.path(at, 0, size));
        assertThat(together.get(at)).isEqualTo(path);
        assertThat(Proofs.includes(TREE.checkpoint(size), at, leaf(at), path)).isTrue();
      }
    }
  }

  @Test
  void everyConsistencyProofIsTheNaiveOneAndHolds() {
    for (int to = 0; to <= MAX_SIZE; to++) {
      for (int from = 0; from <= to; from++) {
        List<Hash> proof = PROVER.consistency(from, to);
        assertThat(texts(proof))
            .as("%d to %d", from, to)
            .isEqualTo(from == 0 ? List.of() : NAIVE.subproof(from, 0, to, true));
        assertThat(Proofs.isConsistent(TREE.checkpoint(from), TREE.checkpoint(to), proof)).isTrue();
      }
    }
  }

  @Test
  void aWrongInclusionProofFails() {
    for (int size = 1; size <= MAX_SIZE_FOR_WRONG_PROOFS; size++) {
      Checkpoint tree = TREE.checkpoint(size);
      for (int i = 0; i < size; i++) {
        int at = i;
        List<Hash> path = PROVER.inclusion(at, size);
        assertThat(spoiled(path)).noneMatch(wrong -> Proofs.includes(tree, at, leaf(at), wrong));
        assertThat(
                LongStream.rangeClosed(-1, size + 1)
                    .filter(claimed -> Proofs.includes(tree, claimed, leaf(at), path)))
            .containsExactly((long) at);
        assertThat(Proofs.includes(tree, at, OTHER, path)).isFalse();
        assertThat(Proofs.includes(withOtherRoot(tree), at, leaf(at), path)).isFalse();
        assertThat(Proofs.includes(TREE.checkpoint(size + 1), at, leaf(at), path)).isFalse();
      }
    }
  }

  @Test
  void anInnerNodeDoesNotPassForALeaf() {
    List<Hash> path = PROVER.inclusion(0, 8);
    assertThat(Proofs.includes(TREE.checkpoint(8), 0, TREE.head(2).root(), path.subList(1, 3)))
        .isFalse();
  }

  @Test
  void aWrongConsistencyProofFails() {
    for (int to = 0; to <= MAX_SIZE_FOR_WRONG_PROOFS; to++) {
      Checkpoint newer = TREE.checkpoint(to);
      for (int from = 0; from <= to; from++) {
        Checkpoint older = TREE.checkpoint(from);
        List<Hash> proof = PROVER.consistency(from, to);
        assertThat(spoiled(proof)).noneMatch(wrong -> Proofs.isConsistent(older, newer, wrong));
        assertThat(Proofs.isConsistent(withOtherRoot(older), newer, proof)).isFalse();
        // Every tree continues the empty one.
        assertThat(Proofs.isConsistent(older, withOtherRoot(newer), proof))
            .isEqualTo(from == 0 && to > 0);
        assertThat(Proofs.isConsistent(newer, older, proof)).isEqualTo(from == to);
      }
    }
  }

  @Test
  void aRewrittenLogCannotProveThatItContinuesTheOldOne() {
    for (int edited = 0; edited < 20; edited++) {
      List<byte[]> entries = new ArrayList<>(ENTRIES.subList(0, 33));
      entries.set(edited, "rewritten".getBytes(UTF_8));
      GrownTree fork = new GrownTree(entries);
      for (int from = 0; from <= 33; from++) {
        assertThat(
                Proofs.isConsistent(
                    TREE.checkpoint(from),
                    fork.checkpoint(33),
                    fork.prover().consistency(from, 33)))
            .isEqualTo(from <= edited);
      }
    }
  }

  /** The entries and hashes are the test data of Certificate Transparency's reference code. */
  @Test
  void agreesWithPublishedVectors() {
    HexFormat hex = HexFormat.of();
    GrownTree tree =
        new GrownTree(
            Stream.of(
                    "",
                    "00",
                    "10",
                    "2021",
                    "3031",
                    "40414243",
                    "5051525354555657",
                    "606162636465666768696a6b6c6d6e6f")
                .map(hex::parseHex)
                .toList());
    assertThat(hex.formatHex(tree.head(8).root().toBytes()))
        .isEqualTo("5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328");
    assertThat(tree.prover().inclusion(5, 8))
        .map(hash -> hex.formatHex(hash.toBytes()))
        .containsExactly(
            "bc1a0643b12e4d2d7c77918f44e0f4f79a838b6cf9ec5b5c283e1f4d88599e6b",
            "ca854ea128ed050b41b35ffc1b87b8eb2bde461e9e3b5596ece6b9d5975a0ae0",
            "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7");
    assertThat(tree.prover().consistency(3, 8))
        .map(hash -> hex.formatHex(hash.toBytes()))
        .containsExactly(
            "0298d122906dcfc10892cb53a73992fc5b9f493ea4c9badb27b791b4127a7fe7",
            "07506a85fd9dd2f120eb694f86011e5bb4662e5c415a62917033d4a9624487e7",
            "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
            "6b47aaf29ee3c2af9af889bc1fb9254dabd31177f16232dd6aab035ca39bf6e4");
  }

  /** All leaves are equal here, so a subtree's hash depends only on its level. */
  @Test
  void aProofInAHugeTreeHoldsAndReadsTwoSubtreesForEachLevelAtMost() {
    List<Hash> levels =
        Stream.iterate(OTHER, below -> Hash.ofNode(below, below)).limit(63).toList();
    Random random = new Random(6962);
    for (int round = 0; round < 500; round++) {
      int height = random.nextInt(1, 60);
      long size = random.nextLong(1, 1L << height);
      long at = random.nextLong(size);
      Prover prover =
          new Prover(
              wanted -> {
                assertThat(wanted)
                    .hasSizeLessThanOrEqualTo(2 * height)
                    .allMatch(each -> each.lastLeaf() < size);
                return wanted.stream()
                    .collect(Collectors.toMap(each -> each, each -> levels.get(each.level())));
              });
      Checkpoint tree = Checkpoint.of("huge", prover.head(size));
      assertThat(Proofs.includes(tree, at, OTHER, prover.inclusion(at, size))).isTrue();
      assertThat(
              Proofs.isConsistent(
                  Checkpoint.of("huge", prover.head(at)), tree, prover.consistency(at, size)))
          .isTrue();
    }
  }

  @Test
  void nothingOutsideTheTreeIsProved() {
    assertThatThrownBy(() -> PROVER.inclusion(5, 5)).hasMessage("a tree of 5 has no leaf 5");
    assertThatThrownBy(() -> PROVER.inclusion(-1, 5)).hasMessage("a tree of 5 has no leaf -1");
    assertThatThrownBy(() -> PROVER.consistency(6, 5)).hasMessage("a tree of 6 does not grow to 5");
  }

  /** With each hash changed, dropped, doubled or swapped with the next, and with one more. */
  private static List<List<Hash>> spoiled(List<Hash> proof) {
    List<List<Hash>> all = new ArrayList<>();
    for (int i = 0; i < proof.size(); i++) {
      int at = i;
      all.add(edited(proof, copy -> copy.set(at, OTHER)));
      all.add(edited(proof, copy -> copy.remove(at)));
      all.add(edited(proof, copy -> copy.add(at, copy.get(at))));
      if (at > 0) {
        all.add(edited(proof, copy -> Collections.swap(copy, at - 1, at)));
        all.add(List.of());
      }
    }
    all.add(edited(proof, copy -> copy.add(OTHER)));
    return all;
  }

  private static List<Hash> edited(List<Hash> proof, Consumer<List<Hash>> edit) {
    List<Hash> copy = new ArrayList<>(proof);
    edit.accept(copy);
    return copy;
  }

  private static Checkpoint withOtherRoot(Checkpoint tree) {
    return new Checkpoint(tree.origin(), tree.size(), OTHER);
  }

  private static Hash leaf(int position) {
    return Hash.ofLeaf(ENTRIES.get(position));
  }

  private static List<String> texts(List<Hash> hashes) {
    return hashes.stream().map(Hash::toString).toList();
  }
}
