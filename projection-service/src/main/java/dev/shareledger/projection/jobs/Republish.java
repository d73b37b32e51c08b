package dev.shareledger.projection.jobs;

import dev.shareledger.projection.feed.Leaf;
import dev.shareledger.projection.feed.LogReader;
import dev.shareledger.projection.feed.StuckException;
import dev.shareledger.store.kafka.EventTopic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Sends a range of the log to Kafka again, byte for byte and at least once. */
final class Republish {
  private final LogReader log;
  private final EventTopic live;
  private final Counter events;

  Republish(DataSource database, EventTopic live, MeterRegistry meters) {
    log = new LogReader(database);
    this.live = live;
    events = meters.counter("shareledger.jobs.events", "to", "kafka");
  }

  void run(Run run) {
    EventTopic topic =
        new EventTopic(
            live.bootstrap(),
            run.job().topic(),
            live.partitions(),
            live.replicas(),
            live.properties());
    try {
      topic.create();
      KafkaProducer<String, byte[]> producer = topic.newProducer();
      try {
        publish(run, topic, producer);
      } finally {
        producer.close(Duration.ZERO);
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Run.LostException();
    }
    run.succeed(run.job().total(), null);
  }

  private void publish(Run run, EventTopic topic, KafkaProducer<String, byte[]> producer)
      throws ExecutionException, InterruptedException {
    Job job = run.job();
    long last = job.from() + job.total() - 1;
    // Nothing is sent for a job that was cancelled while Kafka was being reached.
    run.progress(job.done(), job.total());
    for (long next = job.from() + job.done(); next <= last; ) {
      List<Leaf> page = Leaf.upTo(log.read(job.clusterId(), next, null), last);
      if (page.isEmpty()) {
        throw new StuckException(next, "is no longer in the log", null);
      }
      // What has been published cannot be taken back.
      log.requireInTree(job.clusterId(), page.get(page.size() - 1));
      List<Future<RecordMetadata>> sent = new ArrayList<>();
      for (Leaf leaf : page) {
        Future<RecordMetadata> receipt = producer.send(topic.record(job.cluster(), leaf.body()));
        if (receipt.isDone()) {
          // A failure; each further record would wait as long for it.
          receipt.get();
        }
        sent.add(receipt);
      }
      producer.flush();
      for (Future<RecordMetadata> receipt : sent) {
        receipt.get();
      }
      next += page.size();
      events.increment(page.size());
      run.progress(next - job.from(), job.total());
    }
  }
}
