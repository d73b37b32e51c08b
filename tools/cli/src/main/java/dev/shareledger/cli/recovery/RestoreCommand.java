package dev.shareledger.cli.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Progress;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.cli.verify.Inputs;
import dev.shareledger.ledger.format.SavedText;
import dev.shareledger.ledger.proof.SignedCheckpoint;
import dev.shareledger.ledger.proof.VerifierKey;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Sends an export to a server, and follows it until the cluster takes commands. */
@Command(
    name = "restore",
    description = "Restore a cluster from an export, into an empty database.")
public final class RestoreCommand extends Verb {
  @Option(
      names = "--export",
      required = true,
      paramLabel = "FILE",
      description = "The export; - is stdin.")
  Path export = Path.of("");

  @Option(
      names = "--checkpoint",
      required = true,
      paramLabel = "FILE",
      description = "Its signed checkpoint.")
  Path checkpoint = Path.of("");

  @Option(
      names = "--key",
      required = true,
      paramLabel = "FILE",
      description = "The verifier keys that you trust.")
  Path key = Path.of("");

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  private final Inputs inputs;

  public RestoreCommand(Terminal terminal) {
    super(terminal);
    inputs = new Inputs(terminal);
  }

  @Override
  public Integer call() {
    SignedCheckpoint signed = inputs.checkpoint(checkpoint);
    VerifierKey signer =
        signed
            .signer(inputs.keys(List.of(key)))
            .orElseThrow(() -> Failure.error("the checkpoint is not signed by a key from " + key));
    String cluster = server.cluster(terminal);
    Client client = server.connect(terminal);
    Request request =
        command
            .prepare(new Request("POST", Route.commands(cluster).then("restore"), Map.of(), ""))
            .with(
                "Ledger-Checkpoint",
                Base64.getEncoder().encodeToString(signed.toString().getBytes(UTF_8)))
            .with("Ledger-Key", signer.toString());
    // Without the export first: a refusal that comes in the middle of an upload often cannot be
    // read.
    Response response = client.send(request);
    if (response.json().get("errors").items().stream()
        .anyMatch(error -> error.text("field").equals("export"))) {
      response = upload(client, request, signed.checkpoint().size());
    }
    Json answer = response.body();
    if (answer.get("dryRun").isTrue()) {
      output
          .printer(terminal, true)
          .add(
              answer,
              "cluster/" + cluster,
              () ->
                  terminal.print(
                      "cluster/"
                          + cluster
                          + " "
                          + answer.text("size")
                          + " events "
                          + answer.text("result")
                          + " (dry run)"));
      return Exit.OK;
    }
    Standing standing = new Standing(terminal, client, cluster);
    return standing.show(standing.awaitEnd(), output);
  }

  private Response upload(Client client, Request request, long size) {
    try (InputStream raw = inputs.open(export);
        InputStream in = SavedText.open(raw);
        Progress progress = new Progress(terminal, "Sending")) {
      return client.upload(
          request.with("Content-Type", "application/x-ndjson"),
          new FilterInputStream(in) {
            private long lines;

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
              int count;
              try {
                count = super.read(into, offset, length);
              } catch (IOException e) {
                // Otherwise this would pass for the server's silence.
                throw Inputs.unreadable(export, e);
              }
              for (int at = offset; at < offset + count; at++) {
                lines += into[at] == '\n' ? 1 : 0;
              }
              progress.update(lines, size);
              return count;
            }
          });
    } catch (IOException e) {
      throw Inputs.unreadable(export, e);
    }
  }
}
