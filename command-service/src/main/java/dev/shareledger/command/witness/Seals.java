package dev.shareledger.command.witness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.kafka.EventTopic;
import java.util.Base64;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/**
 * Makes and checks Kafka records with a MAC under the ledger key. Whoever can only write to a topic
 * can then put no event into a log.
 */
public record Seals(EventTopic topic, LedgerKeys keys) {
  private static final String HEADER = "shareledger-mac";

  public ProducerRecord<String, byte[]> event(String cluster, byte[] event, Hash leaf) {
    ProducerRecord<String, byte[]> record = topic.record(cluster, event);
    record.headers().add(HEADER, sign(LedgerKeys.Purpose.EVENT, cluster, leaf));
    return record;
  }

  public ProducerRecord<String, byte[]> checkpoint(String cluster, SignedCheckpoint signed) {
    byte[] note = signed.toString().getBytes(UTF_8);
    ProducerRecord<String, byte[]> record =
        new ProducerRecord<>(topic.checkpoints().name(), cluster, note);
    record.headers().add("content-type", "text/plain; charset=UTF-8".getBytes(UTF_8));
    record.headers().add(HEADER, sign(LedgerKeys.Purpose.CHECKPOINT, cluster, Hash.ofLeaf(note)));
    return record;
  }

  public boolean isSealed(LedgerKeys.Purpose purpose, ConsumerRecord<String, byte[]> record) {
    Header mac = record.headers().lastHeader(HEADER);
    if (mac == null || mac.value() == null || record.key() == null || record.value() == null) {
      return false;
    }
    try {
      return keys.accepts(
          Base64.getDecoder().decode(mac.value()),
          purpose,
          record.key(),
          "",
          0,
          Hash.ofLeaf(record.value()).toBytes());
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  // The origin and size are in the bytes that were hashed.
  private byte[] sign(LedgerKeys.Purpose purpose, String cluster, Hash content) {
    return Base64.getEncoder().encode(keys.sign(purpose, cluster, "", 0, content.toBytes()));
  }
}
