/** The bodies that a mirror sends. */
@NullMarked
package dev.shareledger.manifests.feed;

import org.jspecify.annotations.NullMarked;
