/** A real Kafka broker inside this process. */
@NullMarked
package dev.shareledger.devserver.kafka;

import org.jspecify.annotations.NullMarked;
