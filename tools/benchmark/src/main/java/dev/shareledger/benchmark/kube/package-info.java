/** A real Kubernetes control plane on loopback, for tests and comparisons. */
@NullMarked
package dev.shareledger.benchmark.kube;

import org.jspecify.annotations.NullMarked;
