package dev.shareledger.command.rest;

import dev.shareledger.command.writer.ClusterWriter;
import dev.shareledger.command.writer.Submission;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.domain.cluster.VolumeReadings;
import dev.shareledger.domain.command.Outcome;
import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.command.VolumeView;
import dev.shareledger.domain.value.Page;
import dev.shareledger.domain.volume.VolumeLimit;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.driver.VolumeBodies;
import dev.shareledger.manifests.driver.VolumeWriter;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.store.log.Answer;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.http.Paging;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;

/** Takes drivers' volume limits and attachments, and operators' commands on those limits. */
@RestController
@RequestMapping("/v1/clusters/{cluster}")
public final class VolumeRoutes {
  private static final String LIMIT = "/nodes/{node}/volume-limits/{driver}";
  private static final String ATTACHMENT = "/nodes/{node}/attachments/{driver}/{volume}";
  private static final Pattern VOLUME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._:@#=+~-]{0,252}");

  /** A node's driver that speaks for itself. */
  private record Driver(String cluster, String node, String name, CommandRequest asked) {
    static Driver of(HttpServletRequest request) {
      String cluster = Inputs.pathVariable(request, "cluster");
      String node = Inputs.pathVariable(request, "node");
      Caller.of(request).requireNode(cluster, node);
      return new Driver(
          cluster,
          Inputs.subdomain("node", node),
          driverOf(request),
          new CommandRequest(request, CommandRequest.PARAMETERS).unconditional());
    }
  }

  private final Writers writers;

  VolumeRoutes(Writers writers) {
    this.writers = writers;
  }

  private static String driverOf(HttpServletRequest request) {
    String driver = Inputs.pathVariable(request, "driver");
    if (!NameForm.DRIVER.accepts(driver)) {
      throw Problem.invalid(
          "driver", Problem.quoted(driver) + " must be a DNS subdomain of at most 63 characters");
    }
    return driver;
  }

  private static String volumeOf(HttpServletRequest request) {
    String volume = Inputs.pathVariable(request, "volume");
    if (!VOLUME.matcher(volume).matches()) {
      throw Problem.invalid(
          "volume",
          Problem.quoted(volume)
              + " must be a PersistentVolume's name, or a handle of at most 253 letters, digits and . _ : @ # = + ~ -");
    }
    return volume;
  }

  private void submit(
      Driver driver, VolumeCommand command, byte[] body, HttpServletResponse response)
      throws IOException {
    AtomicLong wait = new AtomicLong();
    Submission.Receipt receipt =
        driver
            .asked()
            .decide(
                writers.of(driver.cluster()),
                DriverRoutes.laneOf(driver.node()),
                command,
                body,
                (outcome, position) -> {
                  wait.set(outcome instanceof Outcome.TooSoon early ? early.seconds() : 0);
                  return new VolumeAnswers(driver.asked().dryRun()).of(outcome, position);
                });
    if (wait.get() > 0) {
      response.setHeader("Retry-After", wait.toString());
    }
    CommandRequest.send(response, receipt);
  }

  @PutMapping(LIMIT)
  void report(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Driver driver = Driver.of(request);
    byte[] body = driver.asked().smallBody();
    submit(
        driver,
        Inputs.read(() -> VolumeBodies.limit(driver.node(), driver.name(), body)),
        body,
        response);
  }

  @PutMapping(ATTACHMENT)
  void attach(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Driver driver = Driver.of(request);
    submit(
        driver,
        new VolumeCommand.Attach(driver.node(), driver.name(), volumeOf(request)),
        driver.asked().noBody(),
        response);
  }

  @DeleteMapping(ATTACHMENT)
  void detach(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Driver driver = Driver.of(request);
    submit(
        driver,
        new VolumeCommand.Detach(driver.node(), driver.name(), volumeOf(request)),
        driver.asked().noBody(),
        response);
  }

  @PostMapping(ATTACHMENT + "/status")
  void hear(HttpServletRequest request, HttpServletResponse response) throws IOException {
    Driver driver = Driver.of(request);
    String volume = volumeOf(request);
    byte[] body = driver.asked().smallBody();
    submit(
        driver,
        Inputs.read(() -> VolumeBodies.attachment(driver.node(), driver.name(), volume, body)),
        body,
        response);
  }

  @PostMapping("/volume-limits/{verb:pause|resume|restore|accept}")
  void steer(
      @PathVariable String cluster,
      @PathVariable String verb,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.OPERATE, cluster);
    CommandRequest asked = new CommandRequest(request, CommandRequest.PARAMETERS).unconditional();
    byte[] body = asked.smallBody();
    VolumeCommand command =
        Inputs.read(
            () ->
                VolumeBodies.steering(
                    VolumeCommand.SteerLimits.Verb.valueOf(verb.toUpperCase(Locale.ROOT)), body));
    asked.submit(
        writers.of(cluster), "", command, body, new VolumeAnswers(asked.dryRun()), response);
  }

  @GetMapping({"/volume-limits", "/nodes/{node}/volume-limits"})
  void list(
      @PathVariable String cluster,
      @PathVariable(required = false) @Nullable String node,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster);
    String only = node == null ? null : Inputs.subdomain("node", node);
    Paging paging = Paging.of(Query.of(request, Paging.PARAMETERS), "volume-limits", "\\S+/\\S+");
    ClusterWriter.Reading<Page<VolumeView>> page =
        writers
            .of(cluster)
            .read(
                "",
                state -> {
                  Page<VolumeLimit> limits =
                      state.volumes().page(only, paging.key(), paging.limit());
                  return new Page<>(
                      limits.items().stream()
                          .map(limit -> VolumeReadings.viewOf(state, limit))
                          .toList(),
                      limits.last());
                });
    Listing.send(response, page, paging, view -> view.limit().key(), VolumeRoutes::write);
  }

  @GetMapping(LIMIT)
  void get(
      @PathVariable String cluster,
      @PathVariable String node,
      HttpServletRequest request,
      HttpServletResponse response)
      throws IOException {
    Caller.of(request).require(Permission.READ, cluster);
    Query.of(request, Set.of());
    Inputs.subdomain("node", node);
    String driver = driverOf(request);
    ClusterWriter.Reading<Optional<VolumeView>> found =
        writers
            .of(cluster)
            .read(
                "",
                state ->
                    VolumeReadings.on(state, node).stream()
                        .filter(view -> view.limit().driver().equals(driver))
                        .findAny());
    Answers.send(
        response,
        found
            .value()
            .map(
                view ->
                    new Answer(
                        200, found.position(), null, LedgerJson.write(out -> write(out, view))))
            .orElseGet(
                () -> Answers.missing("A limit of " + driver + " on " + node, found.position())));
  }

  private static void write(JsonGenerator out, VolumeView view) {
    out.writeStartObject();
    VolumeWriter.write(out, view);
    out.writeEndObject();
  }
}
