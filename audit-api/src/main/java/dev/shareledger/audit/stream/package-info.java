/** Follows a cluster's events as they reach the view, as server-sent events. */
@NullMarked
package dev.shareledger.audit.stream;

import org.jspecify.annotations.NullMarked;
