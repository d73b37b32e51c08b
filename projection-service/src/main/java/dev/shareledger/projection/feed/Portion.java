package dev.shareledger.projection.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import org.apache.kafka.common.utils.Utils;

/**
 * The clusters that Kafka has dealt to this replica: those of its partitions.
 *
 * @param partitions how many the topic has; 0 while that is not known
 */
public record Portion(Set<Integer> own, int partitions) {
  /** Without Kafka every replica offers itself, and the database lets one have each cluster. */
  public static final Portion UNKNOWN = new Portion(Set.of(), 0);

  /** By the rule with which a producer places a key. */
  public boolean has(String cluster) {
    return partitions == 0
        || own.contains(Utils.toPositive(Utils.murmur2(cluster.getBytes(UTF_8))) % partitions);
  }
}
