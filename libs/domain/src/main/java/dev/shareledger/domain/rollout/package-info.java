/** The part that holds rollouts, each of which resizes many pods in turn. */
@NullMarked
package dev.shareledger.domain.rollout;

import org.jspecify.annotations.NullMarked;
