package dev.shareledger.domain.allocation;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What else must hold on a node, for claims that are placed with a pod. */
public interface NodeFilter {
  /** By name: it admits no node from this one up to the answer, or for null to the end. */
  @Nullable String leapFrom(String name);

  /** Asked before the node is searched. */
  boolean admits(String node);

  /**
   * Asked of the first devices that are found there. If they will not do, no others there are
   * tried.
   */
  boolean accepts(String node, List<Placement.Grant> grants);
}
