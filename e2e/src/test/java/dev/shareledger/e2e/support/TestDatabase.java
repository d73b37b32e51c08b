package dev.shareledger.e2e.support;

import dev.shareledger.store.Migrations;
import dev.shareledger.store.ServiceRole;
import java.net.URI;
import java.util.Locale;
import java.util.Map;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** One migrated database. Its data sources keep no pool, so there is nothing to close. */
public final class TestDatabase {
  private final String url;
  private final String ownerPassword;
  private final Map<ServiceRole, String> passwords;

  TestDatabase(String url, String ownerPassword, Map<ServiceRole, String> passwords) {
    this.url = url;
    this.ownerPassword = ownerPassword;
    this.passwords = Map.copyOf(passwords);
  }

  public String url() {
    return url;
  }

  /** Connects with the rights of one service. */
  public DataSource as(ServiceRole role) {
    return source("shareledger_" + role.name().toLowerCase(Locale.ROOT), password(role));
  }

  /** Connects as the superuser, who may also damage things. */
  public DataSource asOwner() {
    return source(Servers.OWNER, ownerPassword);
  }

  /** What {@code shareledger migrate} does. */
  public void migrate() {
    Migrations.run(url, Servers.OWNER, ownerPassword, passwords);
  }

  /** Connects as the superuser to the server's own database, from where this one can be dropped. */
  public DataSource server() {
    return new TestDatabase(url.replaceFirst("/test_\\d+", "/postgres"), ownerPassword, passwords)
        .asOwner();
  }

  /** What connects {@code psql} as the superuser. */
  public Map<String, String> ownerVariables() {
    URI uri = URI.create(url.substring("jdbc:".length()));
    return Map.of(
        "PGHOST",
        uri.getHost(),
        "PGPORT",
        Integer.toString(uri.getPort()),
        "PGDATABASE",
        uri.getPath().substring(1),
        "PGUSER",
        Servers.OWNER,
        "PGPASSWORD",
        ownerPassword);
  }

  public String password(ServiceRole role) {
    return passwords.get(role);
  }

  private DataSource source(String user, String password) {
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setUrl(url);
    source.setUser(user);
    source.setPassword(password);
    return source;
  }
}
