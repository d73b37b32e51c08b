/** Mirrors of Kubernetes: a real one, one that misbehaves, and snapshots. */
package dev.shareledger.e2e.mirror;
