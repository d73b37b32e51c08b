/** Which nodes are watched, lost, fenced or drained. */
@NullMarked
package dev.shareledger.domain.node;

import org.jspecify.annotations.NullMarked;
