package dev.shareledger.mirror;

import dev.shareledger.cli.http.ServerOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.mirror.feed.LedgerLink;
import dev.shareledger.mirror.objects.MirroredKind;
import dev.shareledger.mirror.snapshot.SnapshotLoader;
import dev.shareledger.mirror.watch.KubeAccess;
import dev.shareledger.mirror.watch.KubeApi;
import dev.shareledger.mirror.watch.LiveMirror;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "shareledger mirror",
    header = "Record what a Kubernetes cluster does, or what a snapshot of one shows.",
    description =
        "It only reads from Kubernetes. The ledger's cluster is created if there is none.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  shareledger mirror --kubeconfig ~/.kube/config --cluster prod",
      "  shareledger mirror --snapshot cluster.yaml --cluster prod"
    })
final class MirrorVerb extends Verb {
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description =
          "The cluster to watch (default: KUBECONFIG, ~/.kube/config, or the one this runs in).")
  @Nullable Path kubeconfig;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig's context (default: its current one).")
  @Nullable String context;

  @Option(names = "--once", description = "Stop once the ledger is in step and its findings count.")
  boolean once;

  @Option(
      names = "--snapshot",
      paramLabel = "FILE",
      description =
          "Load the output of `kubectl get -A -o yaml` or `-o json` instead; - is standard input.")
  @Nullable Path snapshot;

  @Option(
      names = "--kinds",
      paramLabel = "KIND",
      split = ",",
      description =
          "Kinds that the snapshot was asked for, of which the cluster may have had none.")
  List<String> kinds = new ArrayList<>();

  @Option(
      names = "--replace",
      description = "Go on although the ledger's cluster has mirrored another Kubernetes.")
  boolean replace;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description =
          "Read the ledger's token from here for each request, so that it can be renewed.")
  @Nullable Path tokenFile;

  @Mixin ServerOptions server = new ServerOptions();

  MirrorVerb(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (!server.namesCluster(terminal)) {
      throw Failure.usage(
          "give --cluster NAME, the name that this Kubernetes is to have in the ledger");
    }
    if (snapshot == null && !kinds.isEmpty()) {
      throw Failure.usage(
          "--kinds describes a --snapshot; a watched cluster is asked for its kinds");
    }
    if (snapshot != null && (kubeconfig != null || context != null || once)) {
      throw Failure.usage(
          "--snapshot reads no cluster, so it takes no --kubeconfig, --context or --once");
    }
    LedgerLink link = new LedgerLink(terminal, server, tokenFile, snapshot == null && !once);
    if (snapshot != null) {
      new SnapshotLoader(terminal, link)
          .load(snapshot, kinds.stream().map(MirrorVerb::kind).toList(), replace);
    } else {
      try (KubeApi api = KubeAccess.open(terminal, kubeconfig, context)) {
        watch(new LiveMirror(terminal, api, link, once));
      }
    }
    return Exit.OK;
  }

  private static MirroredKind kind(String word) {
    return MirroredKind.named(word.strip())
        .orElseThrow(
            () ->
                Failure.usage(
                    "--kinds: a mirror keeps no \"" + word + "\"",
                    "It keeps "
                        + MirroredKind.ALL.stream()
                            .map(MirroredKind::plural)
                            .collect(Collectors.joining(", "))
                        + "."));
  }

  /** A signal ends the feed in good order, so that its gap begins at the right moment. */
  private void watch(LiveMirror mirror) {
    CountDownLatch done = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  mirror.stop();
                  try {
                    if (!done.await(TIME_TO_STOP.toSeconds(), TimeUnit.SECONDS)) {
                      terminal.note(
                          "Stopped without telling the ledger, which will notice the silence.");
                    }
                  } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                  }
                }));
    try {
      mirror.run(replace);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      done.countDown();
    }
  }
}
