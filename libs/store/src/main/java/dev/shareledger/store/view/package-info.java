/** What the service that writes the views and the one that reads them must agree on. */
@NullMarked
package dev.shareledger.store.view;

import org.jspecify.annotations.NullMarked;
