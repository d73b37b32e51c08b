package dev.shareledger.audit.query;

import dev.shareledger.domain.device.SelectorEngine;

/** The queries' compiled selectors. A dev server also has the commands', hence the type. */
public record AuditSelectors(SelectorEngine engine) {}
