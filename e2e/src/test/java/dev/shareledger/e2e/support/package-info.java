/** Real servers for tests, and a client to talk to them. */
@NullMarked
package dev.shareledger.e2e.support;

import org.jspecify.annotations.NullMarked;
