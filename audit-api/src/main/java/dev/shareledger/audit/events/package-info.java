/** History: stored events by tenant, share, claim, device, actor, type and time. */
@NullMarked
package dev.shareledger.audit.events;

import org.jspecify.annotations.NullMarked;
