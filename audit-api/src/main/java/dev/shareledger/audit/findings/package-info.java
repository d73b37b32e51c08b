/** What is wrong in a cluster, since when, and why. */
@NullMarked
package dev.shareledger.audit.findings;

import org.jspecify.annotations.NullMarked;
