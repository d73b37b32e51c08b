package dev.shareledger.audit.query;

import javax.sql.DataSource;

/** The one pool that all queries share. It cannot write. */
public record AuditDatabase(DataSource pool) {}
