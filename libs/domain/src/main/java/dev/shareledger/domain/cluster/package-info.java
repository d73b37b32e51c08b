/** One cluster's state, and the deciders that read it. */
@NullMarked
package dev.shareledger.domain.cluster;

import org.jspecify.annotations.NullMarked;
