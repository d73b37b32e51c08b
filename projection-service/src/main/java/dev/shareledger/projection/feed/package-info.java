/**
 * Brings each cluster's events in order, whole and authentic, from Kafka or else from PostgreSQL.
 */
@NullMarked
package dev.shareledger.projection.feed;

import org.jspecify.annotations.NullMarked;
