/** The log's copy in Kafka. */
@NullMarked
package dev.shareledger.store.kafka;

import org.jspecify.annotations.NullMarked;
