/** The report on how nominations have fared. */
@NullMarked
package dev.shareledger.audit.nominations;

import org.jspecify.annotations.NullMarked;
