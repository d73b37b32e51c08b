/** What drivers send, and what they are sent. */
@NullMarked
package dev.shareledger.manifests.driver;

import org.jspecify.annotations.NullMarked;
