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
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.util.ArrayList;
import java.util.Collections;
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
      description = "Of claims, templates or quotas (default: default).")
  @Nullable String namespace;

  @Option(names = "--ignore-not-found", description = "An object that is not there is no error.")
  boolean ignoreNotFound;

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
    if (!targets.stream().map(Target::kind).allMatch(Kind::isManifest)) {
      throw Failure.usage(
          "clusters and shares cannot be deleted", "To free a share, release its claim.");
    }
    return targets;
  }

  /** Last first: a file lists what others depend on before them. */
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
    return targets;
  }

  private void delete(Client client, Target target, Printer printer) {
    Request request = Request.delete(target.route(server.cluster(terminal)));
    Response response = client.send(command.prepare(request));
    if (response.status() == 404 && ignoreNotFound) {
      return;
    }
    if (!response.succeeded()) {
      throw response.failure(UnaryOperator.identity()).about(target.toString());
    }
    Json answer = response.body();
    String result = target.kind() == Kind.CLAIM ? Claims.releaseResult(answer) : "deleted";
    printer.add(
        answer,
        target.toString(),
        () -> terminal.print(target + " " + result + command.remark(response)));
  }
}
