package dev.shareledger.command.writer;

import dev.shareledger.store.SetupException;
import javax.sql.DataSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Whether PostgreSQL has a commit on disk when it says so. */
public record Durability(String version, String fsync, String synchronousCommit) {
  public static Durability of(DataSource database) {
    return JdbcClient.create(database)
        .sql(
            "select current_setting('server_version'), current_setting('fsync'), current_setting('synchronous_commit')")
        .query((row, n) -> new Durability(row.getString(1), row.getString(2), row.getString(3)))
        .single();
  }

  public void require() {
    if (fsync.equals("off")) {
      throw new SetupException(
          "PostgreSQL has fsync off. Turn it on, or a crash could lose commands that were acknowledged.");
    }
  }
}
