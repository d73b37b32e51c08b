package dev.shareledger.cli.objects;

import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.manifests.FileOptions;
import dev.shareledger.cli.manifests.Manifest;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.output.Printer;
import dev.shareledger.cli.pods.Pods;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Deletes objects one by one. Deleting a claim releases or withdraws it. */
@Command(name = "delete", description = "Delete objects by name, or those in files.")
public final class DeleteCommand extends Verb {
  @Parameters(
      arity = "0..*",
      paramLabel = "KIND[/NAME]",
      completionCandidates = Kind.Plurals.class,
      description = "A kind and names.")
  List<String> words = new ArrayList<>();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Of kinds that have one (default: default).")
  @Nullable String namespace;

  @Option(names = "--ignore-not-found", description = "An object that is not there is no error.")
  boolean ignoreNotFound;

  @Option(
      names = "--grace-period",
      paramLabel = "SECONDS",
      description =
          "How long a pod has to stop. 0 frees its CPU and memory without its node's word.")
  @Nullable Long grace;

  @Mixin FileOptions files = new FileOptions();
  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public DeleteCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (files.isGiven() == !words.isEmpty()) {
      throw Failure.usage("delete needs either a kind and names, or -f");
    }
    List<Target> targets = files.isGiven() ? fromFiles() : fromWords();
    if (grace != null && grace < 0) {
      throw Failure.usage("--grace-period must be at least 0, not " + grace);
    }
    if (grace != null && targets.stream().noneMatch(target -> target.kind() == Kind.POD)) {
      throw Failure.usage("--grace-period is for pods, and none is named");
    }
    command.expectRequests(targets.size());
    Client client = server.connect(terminal);
    Printer printer = output.printer(terminal, targets.size() == 1);
    int exitCode = forEach(targets, target -> delete(client, target, printer));
    printer.finish();
    return exitCode;
  }

  private List<Target> fromWords() {
    List<Target> targets = Target.parse(words, namespace);
    if (targets.isEmpty()) {
      throw Failure.usage("delete needs the names of the " + Kind.named(words.get(0)).plural);
    }
    if (!targets.stream()
        .map(Target::kind)
        .allMatch(kind -> kind.isManifest() || kind == Kind.ROLLOUT)) {
      throw Failure.usage(
          "clusters and shares cannot be deleted", "To free a share, release its claim.");
    }
    return targets;
  }

  /** Pods, and then last first: a file lists what others depend on before them. */
  private List<Target> fromFiles() {
    List<Target> targets = new ArrayList<>();
    for (Manifest manifest : files.read(terminal, namespace)) {
      if (manifest.kind().isEmpty() || manifest.name().isEmpty()) {
        throw Failure.error(manifest.origin() + ": an object needs a kind and metadata.name");
      }
      // Not by short names: a Cluster or a Claim in a file is some other system's kind.
      Optional<Kind> kind =
          Kind.find(manifest.kind())
              .filter(
                  found -> found.isManifest() && found.singular.equalsIgnoreCase(manifest.kind()));
      if (kind.isPresent()) {
        targets.add(new Target(kind.get(), Claims.namespaceOf(manifest), manifest.name()));
      } else {
        terminal.note(manifest.origin() + ": skipped, as the ledger keeps no " + manifest.kind());
      }
    }
    Collections.reverse(targets);
    targets.sort(Comparator.comparing(target -> target.kind() != Kind.POD));
    return targets;
  }

  private void delete(Client client, Target target, Printer printer) {
    Request request =
        Request.delete(
            target
                .route(server.cluster(terminal))
                .with("gracePeriodSeconds", target.kind() == Kind.POD ? grace : null));
    Response response = client.send(command.prepare(request));
    if (response.status() == 404 && ignoreNotFound) {
      return;
    }
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about(target.toString());
    }
    Json answer = response.body();
    String result =
        switch (target.kind()) {
          case CLAIM -> Claims.releaseResult(answer);
          case POD -> Pods.deleteResult(answer);
          default -> "deleted";
        };
    printer.add(
        answer,
        target.toString(),
        () -> terminal.print(target + " " + result + command.remark(response)));
  }
}
