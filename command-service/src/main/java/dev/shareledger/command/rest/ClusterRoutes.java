package dev.shareledger.command.rest;

import static java.util.Objects.requireNonNull;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.command.ClusterInfo;
import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.store.log.ClusterHead;
import dev.shareledger.store.log.EventLog;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.auth.Scope;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

/** Creates, configures and lists clusters. */
@RestController
public final class ClusterRoutes {
  private record Item(String name, String origin, long position) {}

  private final Bodies bodies = new Bodies(16 * 1024, 0);
  private final Writers writers;
  private final EventLog log;
  private final ManifestReader reader;

  ClusterRoutes(Writers writers, WriterStorage storage, ManifestReader reader) {
    this.writers = writers;
    this.log = storage.log();
    this.reader = reader;
  }

  @GetMapping("/v1/clusters")
  void list(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Scope visible = Caller.of(request).clusters(Permission.READ);
    if (visible.isEmpty()) {
      throw Problem.forbidden("The token has no role that may read a cluster.");
    }
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), "clusters", "[a-z0-9.-]+");
    List<ClusterHead> heads = log.heads(visible.only(), paging.key(), paging.limit() + 1);
    boolean more = heads.size() > paging.limit();
    List<ClusterHead> page = more ? heads.subList(0, paging.limit()) : heads;
    String next = paging.cursor(more ? page.get(page.size() - 1).name() : null);
    Replies.send(
        response,
        200,
        Replies.list(
            page,
            next,
            (out, head) -> out.writePOJO(new Item(head.name(), head.origin(), head.position()))));
  }

  @GetMapping("/v1/clusters/{cluster}")
  void get(@PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Scope scope = Caller.of(request).requireSome(Permission.READ, cluster);
    Query.of(request, Set.of());
    ClusterWriter writer = writers.of(cluster);
    ClusterWriter.Reading<ClusterInfo> info =
        writer.read(Inputs.tenantOf(scope), state -> requireNonNull(state.info()));
    Answers.send(
        response,
        Answers.ofCluster(cluster, writer.origin())
            .of(new Outcome.ClusterReady(info.value(), false), info.position()));
  }

  @PutMapping("/v1/clusters/{cluster}")
  void create(
      @PathVariable String cluster, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.MANAGE, cluster);
    Inputs.subdomain("cluster", cluster);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS);
    try (Bodies.Body body = bodies.read(request)) {
      Command command = reader.readCluster(body.bytes(), asked.precondition());
      ClusterWriter writer = writers.find(cluster).orElse(null);
      // Neither of these can create it, so neither may leave a head row behind.
      if (writer == null && (asked.dryRun() || asked.precondition().mustExist())) {
        Answers.send(
            response, Answers.ofCluster(cluster, null).of(writers.rehearseOnEmpty(command), -1));
        return;
      }
      writer = writer == null ? writers.prepare(cluster) : writer;
      Supplier<String> origin = writer::origin;
      asked.submit(
          writer,
          "",
          command,
          body.bytes(),
          (outcome, position) -> Answers.ofCluster(cluster, origin.get()).of(outcome, position),
          response);
    } catch (ManifestException e) {
      throw Inputs.problemOf(e);
    }
  }
}
