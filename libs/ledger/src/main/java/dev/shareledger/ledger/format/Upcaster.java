package dev.shareledger.ledger.format;

import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns the data of one version of an event into the next, as it is read. Stored bytes never
 * change.
 *
 * @param from the full type that it reads
 * @param to the full type that it gives, which may be upcast in turn
 */
public record Upcaster(String from, String to, UnaryOperator<ObjectNode> rewrite) {
  /** One for each version that has been superseded. Every type is still at its first. */
  public static final List<Upcaster> CHAIN = List.of();
}
