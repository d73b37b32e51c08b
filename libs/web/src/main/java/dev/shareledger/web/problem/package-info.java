/** Errors as RFC 9457 problems. */
@NullMarked
package dev.shareledger.web.problem;

import org.jspecify.annotations.NullMarked;
