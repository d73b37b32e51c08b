package dev.shareledger.domain.pod;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class RoomIndexTest {
  @Test
  void findsWhatAScanFindsAfterEveryChange() {
    SplittableRandom random = new SplittableRandom(1);
    RoomIndex<String> index = new RoomIndex<>();
    SortedMap<String, double[]> all = new TreeMap<>();
    for (int step = 0; step < 5_000; step++) {
      String key = "n" + random.nextInt(200);
      if (random.nextInt(3) == 0) {
        index.remove(key);
        all.remove(key);
      } else {
        double[] left = {random.nextInt(20), random.nextInt(20)};
        index.put(key, key, left);
        all.put(key, left);
      }
      double[] needed = {random.nextInt(21), random.nextInt(21)};
      String barred = Integer.toString(random.nextInt(10));
      Predicate<String> fits = name -> !name.contains(barred);

      assertThat(index.first("", needed, fits))
          .isEqualTo(
              all.entrySet().stream()
                  .filter(
                      each -> each.getValue()[0] >= needed[0] && each.getValue()[1] >= needed[1])
                  .map(Map.Entry::getKey)
                  .filter(fits)
                  .findFirst()
                  .orElse(null));
    }
  }
}
