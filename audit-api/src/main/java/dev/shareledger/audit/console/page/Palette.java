package dev.shareledger.audit.console.page;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Tenants' colours. A tenant keeps its own from page to page, unless another on the page has it.
 */
public final class Palette {
  private static final int COLOURS = 10;

  private final Map<String, Integer> colours = new TreeMap<>();

  public Palette(Stream<String> tenants) {
    Set<Integer> taken = new HashSet<>();
    tenants
        .distinct()
        .sorted()
        .forEach(
            tenant -> {
              int colour = own(tenant);
              while (taken.size() < COLOURS && !taken.add(colour)) {
                colour = (colour + 1) % COLOURS;
              }
              colours.put(tenant, colour);
            });
  }

  private static int own(String tenant) {
    return Math.floorMod(tenant.hashCode(), COLOURS);
  }

  /** A class of the style sheet. */
  public String of(String tenant) {
    return "t" + colours.getOrDefault(tenant, own(tenant));
  }

  public Set<String> tenants() {
    return colours.keySet();
  }
}
