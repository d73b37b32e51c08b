/** Compares each log with what Kafka has of it, and brings back what a restored database lacks. */
@NullMarked
package dev.shareledger.command.recovery;

import org.jspecify.annotations.NullMarked;
