package dev.shareledger.e2e.support;

import java.io.IOException;

/** A running PostgreSQL and a running Kafka, wherever they come from. */
interface Servers extends AutoCloseable {
  String OWNER = "postgres";

  String databaseUrl(String database);

  String kafkaBootstrap();

  void stopKafka();

  /** Brings Kafka back at the same address, with its topics. Does nothing if it runs. */
  void startKafka();

  @Override
  void close() throws IOException;
}
