package dev.shareledger.e2e.recovery;

import dev.shareledger.e2e.support.TestDatabase;
import dev.shareledger.e2e.support.TestLedger;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A copy of a ledger's database, taken and put back under the running services. */
record Backup(JdbcClient server, String database, String copy) {
  static Backup of(TestLedger ledger) {
    TestDatabase database = ledger.database();
    String name =
        JdbcClient.create(database.asOwner())
            .sql("select current_database()")
            .query(String.class)
            .single();
    Backup backup =
        new Backup(
            JdbcClient.create(database.server()),
            name,
            "backup_" + UUID.randomUUID().toString().substring(0, 8));
    backup.disconnect();
    backup.server.sql("create database %s template %s".formatted(backup.copy, name)).update();
    backup.server.sql("alter database %s allow_connections true".formatted(name)).update();
    return backup;
  }

  void restore() {
    disconnect();
    server.sql("drop database %s with (force)".formatted(database)).update();
    server.sql("create database %s template %s".formatted(database, copy)).update();
  }

  private void disconnect() {
    server.sql("alter database %s allow_connections false".formatted(database)).update();
    server
        .sql("select count(pg_terminate_backend(pid)) from pg_stat_activity where datname = ?")
        .param(database)
        .query(Long.class)
        .single();
  }
}
