package dev.shareledger.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.flywaydb.core.api.MigrationInfo;
import org.springframework.core.io.ClassPathResource;

/**
 * Makes the schema {@code views} again once it has been dropped, from the applied migrations that
 * name it. Flyway's history is in the other schema, and still says that they have run.
 */
final class ViewSchema {
  private static final Pattern COMMENT = Pattern.compile("--.*");
  private static final Pattern NAMES_VIEWS =
      Pattern.compile("(?i)\\bviews\\.|\\bschema\\s+views\\b");

  private ViewSchema() {}

  static void restore(DataSource owner, MigrationInfo[] applied) {
    try (Connection connection = owner.getConnection();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      // Another `migrate` may be at the same work.
      statement.execute("select pg_advisory_xact_lock(hashtext('shareledger views'))");
      if (isMissing(statement)) {
        for (MigrationInfo migration : applied) {
          String script = migration.isVersioned() ? script(migration) : "";
          if (NAMES_VIEWS.matcher(COMMENT.matcher(script).replaceAll("")).find()) {
            statement.execute(script);
          }
        }
      }
      connection.commit();
    } catch (SQLException | IOException e) {
      throw new SetupException("Cannot make the schema \"views\" again", e);
    }
  }

  private static boolean isMissing(Statement statement) throws SQLException {
    try (ResultSet schema =
        statement.executeQuery("select from pg_namespace where nspname = 'views'")) {
      return !schema.next();
    }
  }

  private static String script(MigrationInfo migration) throws IOException {
    return new ClassPathResource(Migrations.FOLDER + "/" + migration.getScript())
        .getContentAsString(UTF_8);
  }
}
