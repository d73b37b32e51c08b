package dev.shareledger.store;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * How to reach PostgreSQL.
 *
 * @param user in place of the service's own role, for a login that is a member of it
 * @param passwords by service, for a process that runs several
 */
public record DatabaseSettings(
    @Nullable String url,
    @Nullable String user,
    @Nullable String password,
    @Nullable Map<String, String> passwords) {
  private static final int CONNECT_SECONDS = 5;
  private static final int ANSWER_SECONDS = 60;

  /** Opens a pool, and refuses a database that has not been migrated. */
  public HikariDataSource open(ServiceRole role, int connections, String sessionSetup) {
    HikariConfig config = new HikariConfig();
    config.setPoolName(role.key());
    config.setJdbcUrl(
        SetupException.require(url, "SHARELEDGER_DATABASE_URL", "the JDBC URL of PostgreSQL"));
    config.setUsername(user == null ? role.user() : user);
    config.setPassword(passwords == null ? password : passwords.getOrDefault(role.key(), password));
    config.setMaximumPoolSize(connections);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(TimeUnit.SECONDS.toMillis(CONNECT_SECONDS));
    config.setValidationTimeout(TimeUnit.SECONDS.toMillis(2));
    // Compiling a plan takes longer than any query here.
    config.setConnectionInitSql("set jit = off; " + sessionSetup);
    config.addDataSourceProperty("ApplicationName", role.user());
    config.addDataSourceProperty("connectTimeout", CONNECT_SECONDS);
    config.addDataSourceProperty("socketTimeout", ANSWER_SECONDS);
    config.addDataSourceProperty("tcpKeepAlive", true);
    HikariDataSource pool;
    try {
      pool = new HikariDataSource(config);
    } catch (RuntimeException e) {
      throw new SetupException(
          "Cannot connect to PostgreSQL as "
              + config.getUsername()
              + " (has `shareledger migrate` run?)",
          e);
    }
    int version = schemaVersion(pool);
    if (version < Migrations.VERSION) {
      pool.close();
      throw new SetupException(
          "The schema is at version "
              + version
              + ", and this release needs "
              + Migrations.VERSION
              + ". Run `shareledger migrate`.");
    }
    return pool;
  }

  private static int schemaVersion(DataSource pool) {
    JdbcClient sql = JdbcClient.create(pool);
    if (!sql.sql("select to_regclass('ledger.flyway_schema_history') is not null")
        .query(Boolean.class)
        .single()) {
      return 0;
    }
    return sql.sql(
            "select coalesce(max(version::integer), 0) from ledger.flyway_schema_history where success")
        .query(Integer.class)
        .single();
  }

  @Override
  public String toString() {
    return "DatabaseSettings[hidden]";
  }
}
