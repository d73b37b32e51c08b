package dev.shareledger.ledger.format;

import dev.shareledger.domain.value.KubeTimes;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.tree.Hash;
import org.jspecify.annotations.Nullable;

/**
 * The CloudEvents attributes of an event, except those that follow from its data.
 *
 * @param origin the ledger's origin, written as {@code source}
 * @param previous the leaf hash of the event before; null at position 0
 * @param end set on a command's last event only
 * @param kube Kubernetes' own times, if a mirror observed the event
 */
public record Envelope(
    String id,
    String origin,
    String cluster,
    Stamp stamp,
    Attribution attribution,
    String commandId,
    @Nullable Hash previous,
    @Nullable CommandEnd end,
    KubeTimes kube) {
  public Envelope(
      String id,
      String origin,
      String cluster,
      Stamp stamp,
      Attribution attribution,
      String commandId,
      @Nullable Hash previous,
      @Nullable CommandEnd end) {
    this(id, origin, cluster, stamp, attribution, commandId, previous, end, KubeTimes.NONE);
  }
}
