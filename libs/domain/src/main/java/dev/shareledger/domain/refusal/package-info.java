/** Why a valid command was not carried out, with the numbers. */
@NullMarked
package dev.shareledger.domain.refusal;

import org.jspecify.annotations.NullMarked;
