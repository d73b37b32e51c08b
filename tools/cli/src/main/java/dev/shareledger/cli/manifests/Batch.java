package dev.shareledger.cli.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.shell.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The objects of one request. */
public record Batch(List<Manifest> manifests) {
  private static final int MAX_OBJECTS = 10_000;
  private static final int MAX_BYTES = 32 << 20;
  private static final Pattern DOCUMENT = Pattern.compile("document (\\d{1,9})");

  /**
   * As few requests as the server's limits allow. If it takes several, pods go after all that they
   * can need.
   */
  public static List<Batch> split(List<Manifest> manifests) {
    return split(manifests, MAX_OBJECTS, MAX_BYTES);
  }

  static List<Batch> split(List<Manifest> manifests, int maxObjects, int maxBytes) {
    List<Batch> batches = cut(manifests, maxObjects, maxBytes);
    return batches.size() == 1
        ? batches
        : cut(
            manifests.stream()
                .sorted(Comparator.comparing(each -> each.kind().equals("Pod")))
                .toList(),
            maxObjects,
            maxBytes);
  }

  private static List<Batch> cut(List<Manifest> manifests, int maxObjects, int maxBytes) {
    List<Batch> batches = new ArrayList<>();
    int first = 0;
    long bytes = 0;
    for (int i = 0; i < manifests.size(); i++) {
      int size = manifests.get(i).text().getBytes(UTF_8).length;
      if (size > maxBytes) {
        throw Failure.error(
            manifests.get(i).origin() + ": this object alone is over " + maxBytes + " bytes");
      }
      if (i - first == maxObjects || bytes + size > maxBytes) {
        batches.add(new Batch(manifests.subList(first, i)));
        first = i;
        bytes = 0;
      }
      bytes += size;
    }
    batches.add(new Batch(manifests.subList(first, manifests.size())));
    return batches;
  }

  public String body() {
    return manifests.stream().map(Manifest::text).collect(Collectors.joining());
  }

  /** Turns the server's {@code document 2 (Node/a)} into {@code nodes.yaml:7 (Node/a)}. */
  public String locate(String object) {
    Matcher document = DOCUMENT.matcher(object);
    int number = document.lookingAt() ? Integer.parseInt(document.group(1)) : 0;
    if (number < 1 || number > manifests.size()) {
      return object;
    }
    return manifests.get(number - 1).origin() + object.substring(document.end());
  }
}
