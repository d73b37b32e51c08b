package dev.shareledger.domain.allocation;

import dev.shareledger.domain.device.Reach;

/**
 * Devices are filed by site: the node whose own they are, or else their reach. So a device that
 * 5,000 nodes can use is filed once.
 */
final class Sites {
  // No node's name has it.
  private static final String SHARED = "~";

  private Sites() {}

  static String of(Reach reach) {
    String node = reach.nodeName();
    return node == null ? SHARED + reach.nodeSelector() : node;
  }

  static boolean isShared(String site) {
    return site.startsWith(SHARED);
  }
}
