package dev.shareledger.store;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** Brings the schema up to date as its owner. Services never hold that password. */
public final class Migrations {
  /** The newest migration, which this release's services need. */
  public static final int VERSION = 15;

  static final String FOLDER = "db/migrations";

  private Migrations() {}

  public static void run(
      String url, String user, String password, Map<ServiceRole, String> passwords) {
    PGSimpleDataSource owner = new PGSimpleDataSource();
    owner.setUrl(url);
    owner.setUser(user);
    owner.setPassword(password);
    Flyway flyway =
        Flyway.configure()
            .dataSource(owner)
            .defaultSchema("ledger")
            .locations("classpath:" + FOLDER)
            .failOnMissingLocations(true)
            .load();
    ViewSchema.restore(owner, flyway.info().applied());
    flyway.migrate();
    try (Connection connection = owner.getConnection();
        Statement statement = connection.createStatement()) {
      for (Map.Entry<ServiceRole, String> role : passwords.entrySet()) {
        // The driver sends a verifier, so that the password cannot reach the server's log.
        connection
            .unwrap(PGConnection.class)
            .alterUserPassword(
                role.getKey().user(), role.getValue().toCharArray(), "scram-sha-256");
        statement.execute("alter role " + role.getKey().user() + " login");
      }
    } catch (SQLException e) {
      throw new SetupException("Cannot set the services' database passwords", e);
    }
  }

  public static void main(String[] args) {
    try {
      Map<ServiceRole, String> passwords = new EnumMap<>(ServiceRole.class);
      for (ServiceRole role : ServiceRole.values()) {
        String password = System.getenv("SHARELEDGER_DATABASE_PASSWORDS_" + role.name());
        if (password != null && !password.isEmpty()) {
          passwords.put(role, password);
        }
      }
      run(
          variable("SHARELEDGER_DATABASE_URL", "the JDBC URL of PostgreSQL"),
          variable("SHARELEDGER_DATABASE_USER", "the schema's owner"),
          variable("SHARELEDGER_DATABASE_PASSWORD", "the owner's password"),
          passwords);
      System.out.println("The schema is at version " + VERSION + ".");
    } catch (RuntimeException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
  }

  private static String variable(String name, String meaning) {
    return SetupException.require(System.getenv(name), name, meaning);
  }
}
