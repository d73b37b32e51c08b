package dev.shareledger.command.writer;

import dev.shareledger.ledger.tree.LedgerKeys;
import dev.shareledger.store.log.Actions;
import dev.shareledger.store.log.Checkpoints;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.log.Heads;
import dev.shareledger.store.log.IdempotencyKeys;
import dev.shareledger.store.log.Leases;
import dev.shareledger.store.log.LogAppender;
import dev.shareledger.store.log.Snapshots;
import javax.sql.DataSource;

/** The parts of PostgreSQL that writers use. */
public record WriterStorage(
    DataSource database,
    LedgerSettings settings,
    LedgerKeys secrets,
    EventLog log,
    Heads heads,
    Leases leases,
    LogAppender appender,
    IdempotencyKeys keys,
    Snapshots snapshots,
    Checkpoints checkpoints,
    Actions actions) {

  public static WriterStorage open(DataSource database, LedgerSettings settings, String replica) {
    LedgerKeys secrets = new LedgerKeys(settings.key(), settings.previousKeys());
    return new WriterStorage(
        database,
        settings,
        secrets,
        new EventLog(database),
        new Heads(database, secrets, replica),
        new Leases(database, secrets, replica, settings.lease()),
        new LogAppender(database, secrets, settings.lease()),
        new IdempotencyKeys(database),
        new Snapshots(database, secrets),
        new Checkpoints(database),
        new Actions(database));
  }
}
