/** What a mirror knows of the Kubernetes that feeds it. */
@NullMarked
package dev.shareledger.domain.mirror;

import org.jspecify.annotations.NullMarked;
