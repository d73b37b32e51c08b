package dev.shareledger.audit.query;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.http.Anchor;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs each query in one database snapshot, once the view has come as far as the query needs. */
public final class Views {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final JdbcClient sql;
  private final EventLog log;
  private final TransactionTemplate snapshot;

  public Views(DataSource database) {
    JdbcTemplate template = new JdbcTemplate(database);
    // So that a page can stop reading once it is full.
    template.setFetchSize(500);
    sql = JdbcClient.create(template);
    log = new EventLog(database);
    snapshot = new TransactionTemplate(new DataSourceTransactionManager(database));
    snapshot.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
    snapshot.setReadOnly(true);
  }

  /** Sends what a reader makes of the view, with the view's position. */
  public void answer(
      String cluster, Query query, HttpServletResponse response, Function<Reading, byte[]> reader)
      throws IOException {
    record Result(long position, byte[] body) {}
    Result result =
        read(
            cluster,
            query,
            response,
            reading -> new Result(reading.view().position(), reader.apply(reading)));
    Replies.ok(response, result.position(), result.body());
  }

  /** The same for a report, which names the gaps of a mirror in the time that it is about. */
  public void report(
      String cluster,
      Query query,
      Gaps.Extent usual,
      HttpServletResponse response,
      Function<Reading, byte[]> reader)
      throws IOException {
    answer(
        cluster,
        query,
        response,
        reading -> Gaps.into(reader.apply(reading), Gaps.ofReport(reading, query, usual)));
  }

  /** What a reader makes of the view, for a route that answers in its own way. */
  public <T> T read(
      String cluster, Query query, HttpServletResponse response, Function<Reading, T> reader) {
    return whenReady(cluster, query, response, reader).get();
  }

  /** Waits for the view and returns the read, so that a query need hold no turn while it waits. */
  public <T> Supplier<T> whenReady(
      String cluster, Query query, HttpServletResponse response, Function<Reading, T> reader) {
    long atLeast = atLeast(query);
    Moments moments = Moments.of(query);
    Anchor anchor = query.anchor();
    LiveView first = find(cluster);
    Moments.Window window = moments.resolve(log, first.cluster(), anchor);
    long needed = Math.max(Math.max(atLeast, window.needs()), anchor.viewPosition());
    await(first, needed, response);
    return () ->
        read(
            cluster,
            window,
            reading -> {
              // The view may have been dropped since.
              if (reading.view().position() < needed) {
                throw behind(reading.view(), needed, response);
              }
              anchor.sawView(reading.view().position());
              return reader.apply(reading);
            });
  }

  /** Reads the view however far it is. */
  public <T> T read(String cluster, Moments.Window window, Function<Reading, T> reader) {
    return requireNonNull(
        snapshot.execute(status -> reader.apply(new Reading(sql, log, find(cluster), window))));
  }

  /** Empty if there is no such cluster. */
  public Optional<LiveView> lookUp(String cluster) {
    return LiveView.find(sql, cluster);
  }

  /** Those that have been started. */
  public List<LiveView> all() {
    return LiveView.started(sql);
  }

  /** Reads each of those as it stands, for a gauge, which needs no snapshot. */
  public void forEach(Consumer<Reading> reader) {
    all().forEach(view -> reader.accept(new Reading(sql, log, view, Moments.Window.NOW)));
  }

  public LiveView find(String cluster) {
    return lookUp(cluster).orElseThrow(() -> Problem.noCluster(cluster));
  }

  /** The position that a query asks to wait for, or -1. */
  public static long atLeast(Query query) {
    return requireNonNullElse(query.number("atLeast", 0, Long.MAX_VALUE), -1L);
  }

  /** Polls, holding no connection in between. */
  private void await(LiveView first, long position, HttpServletResponse response) {
    Polling polling = new Polling(PATIENCE);
    LiveView view = first;
    while (view.position() < position) {
      if (polling.isOver() || !polling.pause()) {
        throw behind(view, position, response);
      }
      view = find(view.cluster().name());
    }
  }

  private static Problem behind(LiveView view, long position, HttpServletResponse response) {
    response.setHeader(Replies.POSITION, Long.toString(view.position()));
    String why =
        view.cluster().position() < position
            ? "The log itself ends at " + view.cluster().position() + "."
            : view.error() == null
                ? "Try again."
                : "It has stopped at an error, which an operator can see in the cluster's status.";
    return new Problem(
        503,
        "ViewBehind",
        "The view is at position " + view.position() + ", not yet at " + position + ". " + why);
  }
}
