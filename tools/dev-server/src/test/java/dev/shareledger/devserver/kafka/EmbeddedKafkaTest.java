package dev.shareledger.devserver.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.devserver.DevLogging;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedKafkaTest {
  @TempDir Path temp;

  @Test
  void aConsumerGroupReadsWhatWasSentBeforeARestart() throws Exception {
    DevLogging.configure(Path.of("target", "kafka.log"));
    try (EmbeddedKafka kafka = new EmbeddedKafka(temp)) {
      kafka.start();
      send(kafka.bootstrap(), "kept");

      kafka.close();
      kafka.start();

      assertThat(receive(kafka.bootstrap())).containsExactly("kept");
    }
  }

  private static void send(String bootstrap, String value) throws Exception {
    Map<String, Object> settings = Map.of("bootstrap.servers", bootstrap);
    try (Admin admin = Admin.create(settings);
        var producer =
            new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
      admin.createTopics(List.of(new NewTopic("topic", 1, (short) 1))).all().get();
      producer.send(new ProducerRecord<>("topic", value)).get();
    }
  }

  private static List<String> receive(String bootstrap) {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            bootstrap,
            "group.id",
            "outsider",
            "auto.offset.reset",
            "earliest");
    try (var consumer =
        new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
      consumer.subscribe(List.of("topic"));
      var records = consumer.poll(Duration.ofSeconds(90));
      return records.partitions().stream()
          .flatMap(partition -> records.records(partition).stream())
          .map(ConsumerRecord::value)
          .toList();
    }
  }
}
