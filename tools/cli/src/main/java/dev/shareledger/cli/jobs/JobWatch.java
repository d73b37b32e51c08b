package dev.shareledger.cli.jobs;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import java.util.Map;

/** Follows a job with a progress bar. */
final class JobWatch {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 400;
  private static final Map<String, String> TASKS =
      Map.of("Rebuild", "Rebuilding", "Compare", "Comparing", "Republish", "Republishing");

  private JobWatch() {}

  static Json untilEnd(Terminal terminal, Client client, Route route) {
    Json job = client.get(route);
    String told = "";
    try (Progress progress =
        new Progress(terminal, TASKS.getOrDefault(job.text("kind"), "Working"))) {
      for (long pause = FIRST_PAUSE_MILLIS;
          job.text("state").equals("Running");
          pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        String obstacle = job.text("error");
        if (!obstacle.isEmpty() && !obstacle.equals(told)) {
          progress.close();
          terminal.note("waiting: " + obstacle);
          told = obstacle;
        }
        progress.update(job.get("done").number(), job.get("total").number());
        Thread.sleep(pause);
        job = client.get(route);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.unavailable("interrupted while waiting for the job");
    }
    return job;
  }
}
