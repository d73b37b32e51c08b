package dev.shareledger.audit.proofs;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  // For a proxy or a script that overlooks the missing last chunk: neither JSON nor a whole line.
  private static final String BROKEN = "BROKEN: the server could not finish this answer";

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
    response.setContentType(type);
    response.setHeader(Replies.POSITION, Long.toString(position));
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Content-Type-Options", "nosniff");
  }

  /** Sends JSON lines as a file of one kind, such as {@code export}. */
  void send(
      String kind,
      long position,
      HttpServletRequest request,
      HttpServletResponse response,
      Body body)
      throws IOException {
    String caller = Caller.of(request).subject();
    enter(caller);
    try {
      response.setBufferSize(BUFFER_BYTES);
      describe(response, "application/jsonl", position);
      response.setHeader("Content-Disposition", "attachment; filename=\"" + kind + ".jsonl\"");
      // Otherwise nginx would spool the whole answer to its disk for a slow reader.
      response.setHeader("X-Accel-Buffering", "no");
      if (!request.getMethod().equals("HEAD")) {
        write(kind, response, body);
      }
    } finally {
      leave(caller);
    }
  }

  private void write(String kind, HttpServletResponse response, Body body) throws IOException {
    try {
      body.write(response.getOutputStream());
      count(kind, "complete", 1);
    } catch (IOException e) {
      count(kind, "abandoned", 1);
      throw e;
    } catch (RuntimeException e) {
      count(kind, "broken", 1);
      if (!response.isCommitted()) {
        response.reset();
        throw e;
      }
      LOG.warn("An {} broke off", kind, e);
      response.getOutputStream().write(BROKEN.getBytes(UTF_8));
      throw new BrokenAnswerException();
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
