package dev.shareledger.ledger.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeHeadTest {
  private static final HexFormat HEX = HexFormat.of();

  /** RFC 6962, section 2.1, with none of the code under test. */
  private static byte[] naiveRoot(List<byte[]> leaves) throws GeneralSecurityException {
    MessageDigest sha = MessageDigest.getInstance("SHA-256");
    if (leaves.size() == 1) {
      sha.update((byte) 0);
      sha.update(leaves.get(0));
    } else if (leaves.size() > 1) {
      int split = Integer.highestOneBit(leaves.size() - 1);
      sha.update((byte) 1);
      sha.update(naiveRoot(leaves.subList(0, split)));
      sha.update(naiveRoot(leaves.subList(split, leaves.size())));
    }
    return sha.digest();
  }

  @Test
  void givesTheRootsOfCertificateTransparencysTestVectors() {
    TreeHead tree = TreeHead.EMPTY;
    List<Hash> roots = new ArrayList<>(List.of(tree.root()));
    for (String leaf :
        List.of(
            "",
            "00",
            "10",
            "2021",
            "3031",
            "40414243",
            "5051525354555657",
            "606162636465666768696a6b6c6d6e6f")) {
      tree = tree.append(HEX.parseHex(leaf)).head();
      roots.add(tree.root());
    }

    assertThat(roots)
        .map(root -> HEX.formatHex(root.toBytes()))
        .containsExactly(
            "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
            "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
            "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
            "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
            "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
            "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
            "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
            "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
            "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328");
  }

  @Test
  void agreesWithTheDefinitionAtEverySizeThoughReloadedEachTime() throws GeneralSecurityException {
    SplittableRandom random = new SplittableRandom(6962);
    List<byte[]> leaves = new ArrayList<>();
    TreeHead tree = TreeHead.EMPTY;
    for (int size = 1; size <= 300; size++) {
      byte[] leaf = new byte[random.nextInt(100)];
      random.nextBytes(leaf);
      leaves.add(leaf);
      ByteArrayOutputStream completed = new ByteArrayOutputStream();
      for (int width = 1; size % width == 0; width *= 2) {
        completed.writeBytes(naiveRoot(leaves.subList(size - width, size)));
      }

      TreeHead.Extension grown = TreeHead.fromBytes(tree.size(), tree.toBytes()).append(leaf);
      tree = grown.head();

      assertThat(tree.root().toBytes()).as("root of %d", size).isEqualTo(naiveRoot(leaves));
      assertThat(tree.lastLeaf().toBytes()).isEqualTo(naiveRoot(List.of(leaf)));
      assertThat(grown.completed()).as("subtrees of %d", size).isEqualTo(completed.toByteArray());
      assertThat(TreeHead.fromBytes(size, tree.toBytes())).isEqualTo(tree);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 32", "1, 0", "1, 32", "1, 33", "1, 63", "1, 96", "3, 64", "-1, 2080"})
  void bytesThatDoNotFitTheSizeAreRefused(long size, int length) {
    assertThatThrownBy(() -> TreeHead.fromBytes(size, new byte[length]))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aHashPrintsAsBase64AndSharesNoArray() {
    String empty = "47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=";
    byte[] given = Hash.of().toBytes();
    Hash hash = Hash.fromBytes(given);
    given[0]++;
    hash.toBytes()[1]++;

    assertThat(hash)
        .hasToString(empty)
        .isEqualTo(Hash.fromBase64(empty))
        .hasSameHashCodeAs(Hash.of());
  }
}
