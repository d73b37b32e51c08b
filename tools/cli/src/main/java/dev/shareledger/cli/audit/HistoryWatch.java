package dev.shareledger.cli.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Download;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows a stream of events across reconnections, with no gap and no repeat. */
final class HistoryWatch {
  private static final long PAUSE_MILLIS = 1_000;

  private final Terminal terminal;
  private final Client client;
  private final Route route;
  private final Predicate<Json> reader;
  private @Nullable String lastId;
  private boolean connected;
  private String lastTrouble = "";

  /** The reader says whether it wants more. */
  HistoryWatch(Terminal terminal, Client client, Route route, Predicate<Json> reader) {
    this.terminal = terminal;
    this.client = client;
    this.route = route;
    this.reader = reader;
  }

  /** Returns when the range or the reader is done. Once connected, it outlasts any outage. */
  void run() {
    while (true) {
      try (Download stream = client.download(Request.get(route).with("Last-Event-ID", lastId))) {
        connected = true;
        lastTrouble = "";
        if (read(new BufferedReader(new InputStreamReader(stream.body(), UTF_8)))) {
          return;
        }
        noteOnce("the server ended the stream");
      } catch (IOException e) {
        noteOnce(String.valueOf(e.getMessage()));
      } catch (Failure failure) {
        if (!connected || failure.exitCode() != Exit.UNAVAILABLE) {
          throw withResumption(failure);
        }
        noteOnce(failure.sentence());
      }
      pause();
    }
  }

  private void noteOnce(String trouble) {
    if (!trouble.equals(lastTrouble)) {
      terminal.note("reconnecting: " + trouble);
    }
    lastTrouble = trouble;
  }

  /** Whether the watch is over. A message counts only once its empty line has come. */
  private boolean read(BufferedReader lines) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (!line.isEmpty()) {
        String[] field = line.split(": ?", 2);
        fields.put(field[0], field[field.length - 1]);
        continue;
      }
      lastId = fields.getOrDefault("id", lastId);
      if (fields.containsKey("data")) {
        Json data = Json.parse(fields.get("data").getBytes(UTF_8));
        if ("end".equals(fields.get("event"))) {
          return isFinal(data);
        }
        if (!data.isObject()) {
          throw Failure.error("event " + lastId + " is not a JSON object");
        }
        // checkError flushes, and tells when the reader of a pipe has had enough.
        if (!reader.test(data) || terminal.out().checkError()) {
          return true;
        }
      }
      fields.clear();
    }
    return false;
  }

  private boolean isFinal(Json end) {
    String reason = end.text("reason");
    if (reason.equals("OriginChanged")) {
      // It is no longer a place to go on from.
      lastId = null;
    }
    if (Set.of("LogDamaged", "OriginChanged", "TokenExpired").contains(reason)) {
      throw Failure.error(end.text("detail") + " (" + reason + ")");
    }
    return reason.equals("Finished");
  }

  private Failure withResumption(Failure failure) {
    return lastId == null || lastId.startsWith("-")
        ? failure
        : failure.withDetail("Go on from here with --after " + lastId + ".");
  }

  private void pause() {
    try {
      Thread.sleep(PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw withResumption(Failure.unavailable("interrupted while waiting to reconnect"));
    }
  }
}
