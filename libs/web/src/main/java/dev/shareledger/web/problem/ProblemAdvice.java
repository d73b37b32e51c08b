package dev.shareledger.web.problem;

import dev.shareledger.store.log.DamagedLogException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Set;
import org.apache.catalina.connector.ClientAbortException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.transaction.CannotCreateTransactionException;
import org.springframework.transaction.TransactionSystemException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotAcceptableException;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Turns whatever a route throws into a problem. */
@ControllerAdvice
public final class ProblemAdvice {
  private static final Logger LOG = LoggerFactory.getLogger(ProblemAdvice.class);
  // The SQL states of lost connections, exhausted resources, and shutdowns or timeouts.
  private static final Set<String> OUTAGES = Set.of("08", "53", "57");

  // Those of a schema or table that has been dropped.
  private static final Set<String> MISSING = Set.of("3F000", "42P01");

  @ExceptionHandler
  void answer(Exception thrown, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    if (thrown instanceof BrokenAnswerException broken) {
      // Tomcat then closes the connection without the last chunk.
      throw broken;
    }
    boolean callerHasGone = thrown instanceof ClientAbortException;
    if (!response.isCommitted() && !callerHasGone) {
      toProblem(thrown, request, response).send(response);
    }
  }

  /** Logs what is not the caller's fault. */
  public static Problem toProblem(
      Exception thrown, HttpServletRequest request, HttpServletResponse response) {
    if (thrown instanceof Problem problem) {
      return problem;
    }
    if (thrown instanceof HttpMediaTypeNotAcceptableException) {
      return Problem.ofStatus(406, "This route has no form that Accept names; send Accept: */*.");
    }
    if (thrown instanceof ErrorResponse unrouted) {
      unrouted
          .getHeaders()
          .forEach((name, values) -> response.setHeader(name, String.join(", ", values)));
      return Problem.ofStatus(
          unrouted.getStatusCode().value(),
          "This service has no route "
              + Problem.quoted(request.getMethod() + " " + request.getRequestURI())
              + "; see /docs.");
    }
    if (thrown instanceof DamagedLogException) {
      return new Problem(503, "LogDamaged", "The log is damaged: " + thrown.getMessage() + ".");
    }
    if (hasState(thrown, MISSING)) {
      LOG.error("The schema is not whole: {}", thrown.toString());
      return Problem.unavailable(
          "A table is missing from the database. An operator must run `shareledger migrate`.");
    }
    if (isOutage(thrown)) {
      LOG.warn("The database did not answer: {}", thrown.toString());
      return Problem.unavailable("The database did not answer in time. Try again.");
    }
    return failed(thrown);
  }

  /** Logs a bug, and returns what its caller is told. */
  public static Problem failed(Exception thrown) {
    LOG.error("A request failed", thrown);
    return Problem.ofStatus(500, "The request failed; the service's log says why.");
  }

  private static boolean isOutage(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof CannotGetJdbcConnectionException
          || cause instanceof CannotCreateTransactionException
          || cause instanceof TransactionSystemException) {
        return true;
      }
    }
    return hasState(thrown, OUTAGES);
  }

  private static boolean hasState(Throwable thrown, Set<String> states) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof SQLException sql
          && sql.getSQLState() != null
          && states.stream().anyMatch(sql.getSQLState()::startsWith)) {
        return true;
      }
    }
    return false;
  }
}
