package dev.shareledger.domain.allocation;

import java.util.List;

/** What else must hold on a node, for claims that are placed with a pod. */
public interface NodeFilter {
  /** Asked before the node is searched. */
  boolean admits(String node);

  /**
   * Asked of the first devices that are found there. If they will not do, no others there are
   * tried.
   */
  boolean accepts(String node, List<Placement.Grant> grants);
}
