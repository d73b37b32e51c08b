/** What can be asked of a cluster, and what it answers. */
@NullMarked
package dev.shareledger.domain.command;

import org.jspecify.annotations.NullMarked;
