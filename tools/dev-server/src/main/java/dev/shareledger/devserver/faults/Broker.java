package dev.shareledger.devserver.faults;

import dev.shareledger.devserver.kafka.EmbeddedKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.slf4j.LoggerFactory;

/** Kafka as a process of its own. It takes a folder and two ports. */
public final class Broker {
  private Broker() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger(org.slf4j.Logger.ROOT_LOGGER_NAME))
        .setLevel(ch.qos.logback.classic.Level.WARN);
    try (EmbeddedKafka kafka =
        new EmbeddedKafka(
            Path.of(arguments[0]),
            Integer.parseInt(arguments[1]),
            Integer.parseInt(arguments[2]))) {
      kafka.start();
      new CountDownLatch(1).await();
    }
  }
}
