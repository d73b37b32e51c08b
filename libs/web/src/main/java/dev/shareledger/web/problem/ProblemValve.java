package dev.shareledger.web.problem;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;

/** Answers with a problem, in place of Tomcat's page, when a request never reaches a route. */
public final class ProblemValve extends ErrorReportValve {
  @Override
  protected void report(Request request, Response response, @Nullable Throwable thrown) {
    if (response.getStatus() < 400
        || response.getContentWritten() > 0
        || !response.setErrorReported()) {
      return;
    }
    String detail =
        response.getStatus() == 400
            ? "The request is not valid HTTP: its URL may need escaping, or its URL and headers are over 32 KiB."
            : "The request could not be served.";
    try {
      response.setContentType(Problem.MEDIA_TYPE);
      Writer writer = response.getReporter();
      if (writer != null) {
        writer.write(new String(Problem.ofStatus(response.getStatus(), detail).toJson(), UTF_8));
        response.finishResponse();
      }
    } catch (IOException e) {
      containerLog.debug("The caller has gone", e);
    }
  }
}
