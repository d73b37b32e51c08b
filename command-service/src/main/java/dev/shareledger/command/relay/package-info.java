/** Copies the committed log to Kafka. */
@NullMarked
package dev.shareledger.command.relay;

import org.jspecify.annotations.NullMarked;
