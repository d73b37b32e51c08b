package dev.shareledger.manifests;

import static dev.shareledger.manifests.Bodies.READER;
import static dev.shareledger.manifests.Bodies.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.inventory.InventoryObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A damaged body is refused in printable words, or read as something that can be kept. */
class DamagedBodiesTest {
  private static final String[] VALUES = {
    "null",
    "true",
    "0",
    "-1",
    "1.5",
    "1e400",
    "\"\"",
    "\"-\"",
    "\"a/\"",
    "\"\\u0000\"",
    "[]",
    "[null]",
    "[[]]",
    "{}",
    "{\"\": {}}"
  };
  private static final String PUNCTUATION = "{}[]:,\"'\\&*!|>%#?-\t\n\r\0 é";

  @Test
  void ofInventory() {
    check(
        objects -> Written.of(objects.inventoryObject()),
        body -> {
          for (Entry entry : READER.readObjects(bytes(body))) {
            if (entry.manifest() != null) {
              InventoryObject object = entry.manifest().object();
              assertThat(READER.readObjects(bytes(Written.of(object))))
                  .extracting(again -> again.manifest().object())
                  .containsExactly(object);
            }
          }
        });
  }

  @Test
  void ofAClaim() {
    check(objects -> Written.withoutStatus(objects.claimDraft()), Bodies::readClaim);
  }

  @Test
  void ofAnAllocatedClaim() {
    check(
        objects -> {
          ClaimDraft claim = objects.claimDraft();
          return Written.of(claim, objects.allocation(claim.spec()));
        },
        Bodies::applyClaim);
  }

  private static void check(Function<RandomObjects, String> source, Consumer<String> reading) {
    int rounds = 3000;
    int refused = 0;
    for (int seed = 0; seed < rounds; seed++) {
      Random random = new Random(seed * 7919L);
      String valid = source.apply(new RandomObjects(seed));
      String body = seed % 2 == 0 ? withOtherValue(valid, random) : withTypo(valid, random);
      try {
        reading.accept(body);
      } catch (ManifestException refusal) {
        refused++;
        assertThat(refusal.getMessage())
            .as("seed %d", seed)
            .doesNotContainPattern("\\p{Cntrl}|Exception|`");
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("seed " + seed + ": " + body, failure);
      }
    }
    assertThat(refused).isStrictlyBetween(rounds / 2, rounds);
  }

  private static String withOtherValue(String json, Random random) {
    JsonNode root = Written.JSON.readTree(json);
    List<Consumer<JsonNode>> places = new ArrayList<>();
    collect(root, places);
    places
        .get(random.nextInt(places.size()))
        .accept(Written.JSON.readTree(VALUES[random.nextInt(VALUES.length)]));
    return root.toString();
  }

  private static void collect(JsonNode parent, List<Consumer<JsonNode>> places) {
    if (parent.isArray()) {
      IntStream.range(0, parent.size())
          .forEach(i -> places.add(value -> parent.asArray().set(i, value)));
    }
    parent.propertyNames().forEach(name -> places.add(value -> parent.asObject().set(name, value)));
    parent.forEach(child -> collect(child, places));
  }

  private static String withTypo(String json, Random random) {
    int at = random.nextInt(json.length());
    return (random.nextBoolean() ? "---\n" : "")
        + json.substring(0, at)
        + PUNCTUATION.charAt(random.nextInt(PUNCTUATION.length()))
        + json.substring(at + random.nextInt(2));
  }
}
