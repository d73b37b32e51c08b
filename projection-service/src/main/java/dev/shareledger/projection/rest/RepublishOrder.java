package dev.shareledger.projection.rest;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.projection.jobs.Job;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import java.util.regex.Pattern;

/** Checks what a republication asks for. */
final class RepublishOrder {
  private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[a-zA-Z0-9._-]{1,249}");

  // Kafka takes a dot and an underscore for the same. Another ledger may share the brokers.
  private static final Pattern RESERVED = Pattern.compile("__.*|.*[._]checkpoints");

  private RepublishOrder() {}

  static Job.Order of(Query query, ClusterHead cluster, EventTopic live) {
    long from = requireNonNullElse(query.number("from", 0, cluster.position()), 0L);
    long to = requireNonNullElse(query.number("to", from, cluster.position()), cluster.position());
    String topic = query.text("topic");
    if (topic != null && !TOPIC.matcher(topic).matches()) {
      throw Problem.invalid(
          "topic",
          Problem.quoted(topic)
              + " is not a topic's name: 1 to 249 letters, digits, dots, underscores and hyphens");
    }
    if (topic != null && !topic.equals(live.name()) && RESERVED.matcher(topic).matches()) {
      throw Problem.invalid(
          "topic", Problem.quoted(topic) + " is kept for checkpoints or for Kafka itself");
    }
    return new Job.Order(
        Job.Kind.REPUBLISH, from, to - from + 1, requireNonNullElse(topic, live.name()));
  }
}
