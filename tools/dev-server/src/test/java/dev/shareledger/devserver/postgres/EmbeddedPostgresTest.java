package dev.shareledger.devserver.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shareledger.devserver.host.CannotStartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tests share one folder, because making a new one takes seconds. */
class EmbeddedPostgresTest {
  private static final String PASSWORD = "the owner's password";

  @TempDir static Path temp;
  private static Path programs;

  @BeforeAll
  static void unpack() throws IOException {
    programs = PostgresPrograms.unpack(Path.of("target", "cache"));
  }

  @AfterEach
  void stop() throws IOException {
    server().close();
  }

  @Test
  void listensOnLoopbackOnlyAndDemandsThePassword() throws Exception {
    String url = started().url("postgres");

    assertThat(ask(url, "show server_version")).startsWith("17.");
    assertThat(ask(url, "show listen_addresses")).isEqualTo("127.0.0.1");
    assertThat(ask(url, "show unix_socket_directories")).isEmpty();
    assertThatThrownBy(() -> DriverManager.getConnection(url, EmbeddedPostgres.OWNER, "wrong"))
        .hasMessageContaining("password authentication failed");
  }

  @Test
  void replacesAServerThatWasLeftRunningAndKeepsItsData() throws Exception {
    String orphan = started().database("kept");

    String successor = started().url("kept");

    assertThat(ask(successor, "select current_database()")).isEqualTo("kept");
    assertThatThrownBy(() -> ask(orphan, "select 1")).hasMessageContaining("refused");
  }

  @Test
  void leavesAloneAStrangerWhoHasTheNumberOfACrashedServer() throws Exception {
    started().close();
    Process stranger = new ProcessBuilder("sleep", "60").start();
    try {
      Files.writeString(data().resolve("postmaster.pid"), stranger.pid() + "\n" + data() + "\n");

      assertThat(ask(started().url("postgres"), "select 1")).isEqualTo("1");
      assertThat(stranger.isAlive()).isTrue();
    } finally {
      stranger.destroy();
    }
  }

  @Test
  void refusesSettingsThatCouldLoseACommit() throws Exception {
    started().close();
    Path overrides = data().resolve("postgresql.auto.conf");
    Files.writeString(overrides, "full_page_writes = off\n", StandardOpenOption.APPEND);
    try {
      assertThatThrownBy(EmbeddedPostgresTest::started)
          .isInstanceOf(CannotStartException.class)
          .hasMessageContaining("turn full_page_writes on");
    } finally {
      Files.writeString(overrides, "");
    }
  }

  private static Path data() {
    return temp.resolve("with space").resolve("data");
  }

  private static EmbeddedPostgres server() throws IOException {
    return new EmbeddedPostgres(data().getParent(), programs, PASSWORD);
  }

  private static EmbeddedPostgres started() throws Exception {
    EmbeddedPostgres server = server();
    server.start();
    return server;
  }

  private static String ask(String url, String query) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(url, EmbeddedPostgres.OWNER, PASSWORD);
        ResultSet row = connection.createStatement().executeQuery(query)) {
      row.next();
      return row.getString(1);
    }
  }
}
