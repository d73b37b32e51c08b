/** Faults on real processes, and a checker that shares no code with the allocator. */
@NullMarked
package dev.shareledger.devserver.faults;

import org.jspecify.annotations.NullMarked;
