package dev.shareledger.cli.pods;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.cli.claims.Claims;
import dev.shareledger.cli.http.Client;
import dev.shareledger.cli.http.CommandOptions;
import dev.shareledger.cli.http.Request;
import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.http.Route;
import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Durations;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An outside component's hint for a pod that waits. */
@Command(
    name = "nominate",
    description = "Name the node that a waiting pod tries first, and keep room for it there.",
    footer = {
      "",
      "Without --if-match it is for the pod as it is read now.",
      "",
      "Examples:",
      "  shareledger nominate pod/train node-d -n batch --ttl 10m --algorithm scaler-v2",
      "  shareledger nominate pod/train --withdraw -n batch"
    })
public final class NominateCommand extends Verb {
  @Parameters(index = "0", paramLabel = "POD", description = "NAME or pod/NAME.")
  String word = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "NODE",
      description = "It need not exist yet.")
  @Nullable String node;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Its namespace (default: default).")
  @Nullable String namespace;

  @Option(
      names = "--decision-id",
      paramLabel = "ID",
      order = 20,
      description = "A repeat of it changes nothing (default: a random one).")
  @Nullable String decisionId;

  @Option(
      names = "--ttl",
      paramLabel = "TIME",
      order = 21,
      converter = Durations.class,
      description = "From 1s to 1d (default: 5m).")
  @Nullable Duration ttl;

  @Option(
      names = "--algorithm",
      paramLabel = "VERSION",
      order = 22,
      description = "The version of what decided, for the report.")
  @Nullable String algorithm;

  @Option(
      names = "--withdraw",
      order = 23,
      description = "End the one that stands; with --decision-id, only that one.")
  boolean withdraw;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommandOptions command = new CommandOptions();
  @Mixin ServerOptions server = new ServerOptions();

  public NominateCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (withdraw ? node != null || ttl != null || algorithm != null : node == null) {
      throw Failure.usage(
          withdraw
              ? "--withdraw takes no node, --ttl or --algorithm"
              : "nominate needs a node, or --withdraw");
    }
    Long seconds = ttl == null ? null : Durations.seconds("--ttl", ttl, 1);
    String name = Pods.nameIn(word).orElse(word);
    Route pod = Pods.route(server.cluster(terminal), Claims.namespaceOr(namespace)).then(name);
    Client client = server.connect(terminal);
    Json body =
        Json.object(
            "node",
            node,
            "decisionId",
            requireNonNullElse(decisionId, command.keyAsId()),
            "ttlSeconds",
            seconds,
            "reason",
            command.reason(),
            "algorithmVersion",
            algorithm);
    Response response =
        client.send(
            withdraw
                ? command.prepare(
                    Request.delete(pod.then("nomination").with("decisionId", decisionId)))
                : command.prepareAt(
                    Request.put(pod.then("nomination"), body),
                    command.hasIfMatch()
                        ? ""
                        : client.get(pod).text("metadata", "resourceVersion")));
    Json answer = response.body();
    output
        .printer(terminal, true)
        .add(
            answer,
            "pod/" + name,
            () -> {
              String result =
                  withdraw
                      ? (answer.text("result").equals("absent")
                          ? "has no such nomination"
                          : "nomination withdrawn")
                      : answer.get("status", "nominatedNodeName").isPresent()
                          ? "nominated"
                          : "unchanged";
              terminal.print("pod/" + name + " " + result + command.remark(response));
              Nominations.linesOf(answer).forEach(line -> terminal.print("  " + line));
            });
    return Exit.OK;
  }
}
