package dev.shareledger.e2e.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.e2e.cli.Cli;
import dev.shareledger.e2e.support.TestLedger;
import dev.shareledger.store.Migrations;
import dev.shareledger.store.ServiceRole;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.jdbc.core.simple.JdbcClient;

class DatabaseRolesIT {
  private static void assertDenied(ServiceRole role, String... statements) {
    JdbcClient sql = JdbcClient.create(TestLedger.shared().database().as(role));
    for (String statement : statements) {
      assertThatThrownBy(() -> sql.sql(statement).update(), statement)
          .rootCause()
          .isInstanceOfSatisfying(
              SQLException.class,
              denial -> assertThat(denial.getSQLState()).as(statement).isEqualTo("42501"));
    }
  }

  @ParameterizedTest
  @EnumSource
  void noServiceCanChangeHistoryOrTheSchema(ServiceRole role) {
    assertDenied(
        role,
        "update ledger.events set body = body",
        "delete from ledger.events",
        "truncate ledger.events",
        "drop table ledger.events",
        "delete from ledger.clusters",
        "update ledger.clusters set name = name",
        "create table ledger.mine ()",
        "create table views.mine ()");
  }

  @ParameterizedTest
  @EnumSource(names = {"PROJECTION", "AUDIT"})
  void onlyTheCommandServiceCanAppendOrSeeStoredAnswers(ServiceRole role) {
    assertDenied(
        role,
        "insert into ledger.events select * from ledger.events where false",
        "update ledger.clusters set owner = owner",
        "select * from ledger.idempotency_keys");
  }

  @Test
  void aViewCannotFeedADecision() {
    assertDenied(ServiceRole.COMMAND, "select * from views.holdings");
  }

  @Test
  void theAuditApiCanOnlyRead() {
    long writable =
        JdbcClient.create(TestLedger.shared().database().as(ServiceRole.AUDIT))
            .sql(
                """
        select count(*) from pg_class where relkind = 'r' and relnamespace::regnamespace::text in ('ledger', 'views')
          and (has_table_privilege(oid, 'delete, truncate') or has_any_column_privilege(oid, 'insert, update'))
        """)
            .query(Long.class)
            .single();

    assertThat(writable).isZero();
  }

  @Test
  void theServicesNeedTheNewestMigration() throws IOException {
    try (Stream<Path> files = Files.list(Cli.ROOT.resolve("db/migrations"))) {
      assertThat(
              files
                  .mapToInt(
                      file ->
                          Integer.parseInt(
                              file.getFileName().toString().replaceAll("V(\\d+)__.*", "$1")))
                  .max())
          .hasValue(Migrations.VERSION);
    }
  }
}
