package dev.shareledger.domain.node;

import dev.shareledger.domain.value.Sparse;
import java.time.Instant;

/**
 * The last time that freeing by self-stop was halted or resumed.
 *
 * @param lostNodes how many had just been lost, if that is what halted it
 */
public record Brake(boolean halted, Instant since, long version, @Sparse int lostNodes) {}
