package dev.shareledger.devserver.postgres;

import dev.shareledger.devserver.host.CannotStartException;
import dev.shareledger.devserver.host.Loopback;
import dev.shareledger.devserver.host.PrivateFiles;
import dev.shareledger.devserver.host.Program;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;

/**
 * A PostgreSQL server on a free loopback port that demands a password and commits durably.
 *
 * <p>It runs in a session of its own, so Ctrl-C does not take it from under the services. If this
 * process is killed the server lives on, until the next start on the same folder stops it. The
 * caller sees to it that only one process uses a folder at a time.
 */
public final class EmbeddedPostgres implements AutoCloseable {
  /** The superuser. */
  public static final String OWNER = "postgres";

  private static final List<String> SETTINGS =
      List.of(
          "listen_addresses=" + Loopback.ADDRESS,
          "unix_socket_directories=",
          "fsync=on",
          "synchronous_commit=on",
          "max_connections=300",
          "shared_buffers=256MB",
          "max_wal_size=4GB",
          // Or the kernel writes half a minute's pages at once, and commits queue behind them.
          "backend_flush_after=256kB",
          "log_checkpoints=off",
          "jit=off");

  private final Path folder;
  private final Path data;
  private final Path programs;
  private final String password;
  private final int port = Loopback.freePort();

  /**
   * Describes a server, without starting it.
   *
   * @param folder where its data and log are kept; created if missing
   * @param programs the {@code bin} of a PostgreSQL installation; see {@link PostgresPrograms}
   * @param password the owner's, which is set when the folder is first used
   */
  public EmbeddedPostgres(Path folder, Path programs, String password) throws IOException {
    this.folder = PrivateFiles.folder(folder);
    this.data = this.folder.resolve("data");
    this.programs = programs.toAbsolutePath();
    this.password = password;
  }

  /** Returns once the server accepts connections. Call {@link #close} even if this fails. */
  public void start() throws IOException, InterruptedException, SQLException {
    ServerAccount account = ServerAccount.choose(programs.resolve("postgres"));
    new Postmaster(data).stop();
    account.own(folder);
    if (!Files.isDirectory(data)) {
      initialize(account);
    }
    Path log = folder.resolve("server.log");
    Program.Outcome started =
        account.run(
            programs.resolve("pg_ctl").toString(),
            "start",
            "--silent",
            "--timeout=170",
            "--pgdata=" + data,
            "--log=" + log,
            "--options=-p " + port + " -c " + String.join(" -c ", SETTINGS));
    if (!started.succeeded()) {
      throw new CannotStartException(
          "PostgreSQL did not start; see " + log + ".\n" + started.output());
    }
    requireDurability();
  }

  public int port() {
    return port;
  }

  /** The server's processes, if it runs. */
  public List<ProcessHandle> processes() throws IOException {
    return new Postmaster(data)
        .find().stream()
            .flatMap(main -> Stream.concat(Stream.of(main), main.descendants()))
            .toList();
  }

  public String url(String database) {
    return "jdbc:postgresql://" + Loopback.ADDRESS + ":" + port + "/" + database;
  }

  /** Creates the database unless it exists, and returns its JDBC URL. */
  public String database(String name) throws SQLException {
    try (Connection connection = connect();
        PreparedStatement find =
            connection.prepareStatement("select 1 from pg_database where datname = ?");
        Statement create = connection.createStatement()) {
      find.setString(1, name);
      try (ResultSet found = find.executeQuery()) {
        if (!found.next()) {
          create.execute("create database " + create.enquoteIdentifier(name, true));
        }
      }
    }
    return url(name);
  }

  /** Stops the server and keeps its data. */
  @Override
  public void close() throws IOException {
    try {
      new Postmaster(data).stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted while PostgreSQL was stopping", e);
    }
  }

  // Works in a draft folder, so that a first start that is cut short leaves no half-made database.
  private void initialize(ServerAccount account) throws IOException, InterruptedException {
    try (DirectoryStream<Path> abandoned = Files.newDirectoryStream(folder, "draft*")) {
      abandoned.forEach(path -> FileSystemUtils.deleteRecursively(path.toFile()));
    }
    Path draft = Files.createTempDirectory(folder, "draft");
    try {
      Path passwordFile = Files.writeString(draft.resolve("password"), password);
      account.own(draft);
      Program.Outcome made =
          account.run(
              programs.resolve("initdb").toString(),
              "--pgdata=" + draft.resolve("data"),
              "--username=" + OWNER,
              "--pwfile=" + passwordFile,
              "--auth=scram-sha-256",
              // Every commit waits while a new WAL file is filled with zeros, so keep that short.
              "--wal-segsize=2",
              "--encoding=UTF8",
              "--locale=C");
      if (!made.succeeded()) {
        throw new CannotStartException(
            "PostgreSQL could not set up " + data + ".\n" + made.output());
      }
      Files.move(draft.resolve("data"), data, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      FileSystemUtils.deleteRecursively(draft);
    }
  }

  private void requireDurability() throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement();
        ResultSet off =
            statement.executeQuery(
                """
                select name from pg_settings
                where name in ('fsync', 'synchronous_commit', 'full_page_writes')
                  and setting <> 'on'
                """)) {
      if (off.next()) {
        throw new CannotStartException(
            "PostgreSQL in " + data + " could lose commits: turn " + off.getString(1) + " on.");
      }
    }
  }

  private Connection connect() throws SQLException {
    return DriverManager.getConnection(url("postgres"), OWNER, password);
  }
}
