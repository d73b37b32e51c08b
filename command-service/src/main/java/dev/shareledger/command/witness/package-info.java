/** What Kafka remembers of each log, by which a restored database shows. */
@NullMarked
package dev.shareledger.command.witness;

import org.jspecify.annotations.NullMarked;
