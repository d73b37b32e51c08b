/** What a pod asks for, and the arithmetic of its requests. */
@NullMarked
package dev.shareledger.domain.workload;

import org.jspecify.annotations.NullMarked;
