package dev.shareledger.projection.rest;

import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.projection.jobs.Job;
import dev.shareledger.projection.jobs.Jobs;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.store.view.LiveView;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts, shows and cancels a cluster's jobs. */
@RestController
@RequestMapping("/v1/ops/clusters/{cluster}")
public final class JobRoutes {
  private final Jobs jobs;
  private final EventLog log;
  private final EventTopic topic;

  private final Runnable onStart;

  public JobRoutes(DataSource database, EventTopic topic, Runnable onStart) {
    this.onStart = onStart;
    jobs = new Jobs(database);
    log = new EventLog(database);
    this.topic = topic;
  }

  @PostMapping("/projections/{name}/rebuild")
  void rebuild(
      @PathVariable String cluster,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    replay(Job.Kind.REBUILD, cluster, name, request, response);
  }

  @PostMapping("/projections/{name}/compare")
  void compare(
      @PathVariable String cluster,
      @PathVariable String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    replay(Job.Kind.COMPARE, cluster, name, request, response);
  }

  private void replay(
      Job.Kind kind,
      String cluster,
      String name,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.OPERATE, cluster);
    Jobs.Call call = JobRequest.of(request).call();
    ClusterHead head = head(cluster);
    if (!name.equals(LiveView.PROJECTION)) {
      throw Problem.notFound(
          "There is no projection "
              + Problem.quoted(name)
              + "; there is "
              + Problem.quoted(LiveView.PROJECTION)
              + ".");
    }
    start(head, call, () -> new Job.Order(kind, 0, head.size(), null), response);
  }

  @PostMapping("/republish")
  void republish(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.OPERATE, cluster);
    JobRequest asked = JobRequest.of(request, "from", "to", "topic");
    ClusterHead head = head(cluster);
    start(head, asked.call(), () -> RepublishOrder.of(asked.query(), head, topic), response);
  }

  private void start(
      ClusterHead head, Jobs.Call call, Supplier<Job.Order> order, HttpServletResponse response)
      throws IOException {
    Job job = noted(head, jobs.start(head, call, order), response);
    if (call.dryRun()) {
      Replies.send(response, 202, Replies.json(Map.of("total", job.total())));
    } else {
      onStart.run();
      response.setHeader("Location", "/v1/ops/clusters/" + head.name() + "/jobs/" + job.id());
      Replies.send(response, 202, Replies.json(Map.of("id", job.id())));
    }
  }

  @PostMapping("/jobs/{id}/cancel")
  void cancel(
      @PathVariable String cluster,
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.OPERATE, cluster);
    Jobs.Call call = JobRequest.of(request).call();
    ClusterHead head = head(cluster);
    Job job = noted(head, jobs.cancel(head, call, id), response);
    if (job.state() != Job.State.CANCELLED) {
      throw new Problem(
          409, "Conflict", "Job " + job.id() + " has already ended as " + job.state() + ".");
    }
    Replies.send(response, 200, LedgerJson.write(out -> JobJson.write(out, job)));
  }

  private static Job noted(ClusterHead head, Jobs.Outcome outcome, HttpServletResponse response) {
    response.setHeader(Replies.POSITION, Long.toString(head.position()));
    if (outcome.replayed()) {
      response.setHeader("Idempotent-Replayed", "true");
    }
    return outcome.job();
  }

  @GetMapping("/jobs/{id}")
  void get(
      @PathVariable String cluster,
      @PathVariable String id,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Query.of(request, Set.of());
    ClusterHead head = head(cluster);
    Job job = jobs.get(head, id);
    Replies.ok(response, head.position(), LedgerJson.write(out -> JobJson.write(out, job)));
  }

  @GetMapping("/jobs")
  void list(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.AUDIT, cluster);
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), "jobs", "[0-9]{1,18}");
    ClusterHead head = head(cluster);
    List<Job> found =
        jobs.list(
            head,
            paging.key().isEmpty() ? Long.MAX_VALUE : Long.parseLong(paging.key()),
            paging.limit() + 1);
    List<Job> page = found.subList(0, Math.min(found.size(), paging.limit()));
    String next =
        paging.cursor(found.size() > page.size() ? page.get(page.size() - 1).number() : null);
    Replies.ok(response, head.position(), Replies.list(page, next, JobJson::write));
  }

  private ClusterHead head(String cluster) {
    return log.head(cluster).orElseThrow(() -> Problem.noCluster(cluster));
  }
}
