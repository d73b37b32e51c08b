package dev.shareledger.command.relay;

import dev.shareledger.store.kafka.EventTopic;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** A producer that is made when needed, and thrown away after any failure. */
final class Publisher implements AutoCloseable {
  private final EventTopic topic;
  private AtomicReference<Exception> failure = new AtomicReference<>();
  private @Nullable KafkaProducer<String, byte[]> producer;

  Publisher(EventTopic topic) {
    this.topic = topic;
  }

  KafkaProducer<String, byte[]> connect() throws ExecutionException, InterruptedException {
    if (producer == null) {
      topic.create();
      topic.checkpoints().create();
      failure = new AtomicReference<>();
      producer = topic.newProducer();
    }
    return producer;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps any failure.
  void send(ProducerRecord<String, byte[]> record) throws ExecutionException, InterruptedException {
    KafkaProducer<String, byte[]> connected = connect();
    AtomicReference<Exception> first = failure;
    connected.send(record, (metadata, thrown) -> first.compareAndSet(null, thrown));
    // Each send would wait out its own timeout while the broker is down.
    check();
  }

  /** Returns once Kafka has acknowledged all that was sent. */
  void confirm() throws ExecutionException, InterruptedException {
    connect().flush();
    check();
  }

  private void check() throws ExecutionException {
    if (failure.get() != null) {
      throw new ExecutionException(failure.get());
    }
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }
}
