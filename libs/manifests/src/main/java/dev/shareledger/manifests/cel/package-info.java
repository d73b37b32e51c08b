/** Compiles CEL device selectors and runs them within a bound on work. */
@NullMarked
package dev.shareledger.manifests.cel;

import org.jspecify.annotations.NullMarked;
