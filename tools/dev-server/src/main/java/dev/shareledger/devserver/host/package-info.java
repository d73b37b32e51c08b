/** Ports, folders and programs of the local machine. */
@NullMarked
package dev.shareledger.devserver.host;

import org.jspecify.annotations.NullMarked;
