package dev.shareledger.audit.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.store.log.DamagedLogException;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.BrokenAnswerException;
import dev.shareledger.web.problem.Problem;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Sends long answers: a bounded number at once, and so that a broken one cannot pass for whole. */
@Component
final class Streams {
  static final int MAX_STREAMS = 16;
  static final int MAX_STREAMS_OF_CALLER = 4;

  private static final Logger LOG = LoggerFactory.getLogger(Streams.class);
  private static final int BUFFER_BYTES = 64 * 1024;

  /** Writes whole lines. It must hold no database connection while it writes. */
  interface Body {
    void write(OutputStream out) throws IOException;
  }

  private final MeterRegistry meters;
  private final List<String> callers = new ArrayList<>();

  Streams(MeterRegistry meters) {
    this.meters = meters;
    Gauge.builder("shareledger.downloads.active", this, Streams::active).register(meters);
    for (String kind : List.of("export", "evidence")) {
      List.of("complete", "abandoned", "broken").forEach(outcome -> count(kind, outcome, 0));
    }
  }

  static void describe(HttpServletResponse response, String type, long position) {
    Replies.setType(response, type);
    response.setHeader(Replies.POSITION, Long.toString(position));
  }

  static void line(OutputStream out, byte[] text) throws IOException {
    out.write(text);
    out.write('\n');
  }

  /** Takes a place for a file of one kind, such as {@code export}, or refuses with 429. */
  Download open(String kind, HttpServletRequest request, HttpServletResponse response) {
    String caller = Caller.of(request).subject();
    enter(caller);
    return new Download(kind, caller, request.getMethod().equals("HEAD"), response);
  }

  /** Holds its place until it is closed. */
  final class Download implements AutoCloseable {
    private final String kind;
    private final String caller;
    private final boolean headersOnly;
    private final HttpServletResponse response;

    private Download(
        String kind, String caller, boolean headersOnly, HttpServletResponse response) {
      this.kind = kind;
      this.caller = caller;
      this.headersOnly = headersOnly;
      this.response = response;
    }

    void send(long position, Body body) throws IOException {
      response.setBufferSize(BUFFER_BYTES);
      describe(response, "application/jsonl", position);
      response.setHeader("Content-Disposition", "attachment; filename=\"" + kind + ".jsonl\"");
      // Otherwise nginx would spool the whole answer to its disk for a slow reader.
      response.setHeader("X-Accel-Buffering", "no");
      try {
        if (!headersOnly) {
          body.write(response.getOutputStream());
          count(kind, "complete", 1);
        }
      } catch (IOException e) {
        count(kind, "abandoned", 1);
        throw e;
      } catch (RuntimeException e) {
        count(kind, "broken", 1);
        if (!response.isCommitted()) {
          response.reset();
          throw e;
        }
        LOG.warn("A download of the kind {} broke off", kind, e);
        // For a proxy or script that overlooks the missing last chunk: not JSON, nor a whole line.
        String why = e instanceof DamagedLogException ? e.getMessage() : "the server failed";
        response.getOutputStream().write(("BROKEN: " + why).getBytes(UTF_8));
        throw new BrokenAnswerException();
      }
    }

    @Override
    public void close() {
      leave(caller);
    }
  }

  private void count(String kind, String outcome, int more) {
    meters.counter("shareledger.downloads", "kind", kind, "outcome", outcome).increment(more);
  }

  private synchronized void enter(String caller) {
    if (Collections.frequency(callers, caller) >= MAX_STREAMS_OF_CALLER) {
      throw Problem.overloaded(
          Problem.quoted(caller)
              + " has "
              + MAX_STREAMS_OF_CALLER
              + " downloads running already. Try again.");
    }
    if (callers.size() >= MAX_STREAMS) {
      throw Problem.overloaded(
          "This service is sending " + MAX_STREAMS + " downloads already. Try again.");
    }
    callers.add(caller);
  }

  private synchronized void leave(String caller) {
    callers.remove(caller);
  }

  private synchronized int active() {
    return callers.size();
  }
}
