/** Who is calling, and what they may do. */
@NullMarked
package dev.shareledger.web.auth;

import org.jspecify.annotations.NullMarked;
