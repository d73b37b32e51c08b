/** A real, durable PostgreSQL server that needs no installation. */
@NullMarked
package dev.shareledger.devserver.postgres;

import org.jspecify.annotations.NullMarked;
