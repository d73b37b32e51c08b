package dev.shareledger.mirror.watch;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the cluster as kubectl would, and never falls back on one that was not meant. */
public final class KubeAccess {
  private KubeAccess() {}

  public static KubeApi open(
      Terminal terminal, @Nullable Path kubeconfig, @Nullable String context) {
    String place = kubeconfig == null ? "the kubeconfig" : kubeconfig.toString();
    if (kubeconfig != null && !(Files.isRegularFile(kubeconfig) && Files.isReadable(kubeconfig))) {
      throw Failure.error("--kubeconfig: cannot read " + kubeconfig);
    }
    try {
      Config config =
          kubeconfig == null
              ? Config.autoConfigure(context)
              : Config.fromKubeconfig(context, kubeconfig.toFile());
      NamedContext chosen = config.getCurrentContext();
      List<String> names = config.getContexts().stream().map(NamedContext::getName).toList();
      String choice =
          names.isEmpty()
              ? "It has none."
              : "Choose with --context: " + String.join(", ", names) + ".";
      if (context != null && (chosen == null || !context.equals(chosen.getName()))) {
        throw Failure.error(place + " has no context \"" + context + "\"", choice);
      }
      boolean inCluster =
          kubeconfig == null && terminal.variable("KUBERNETES_SERVICE_HOST").isPresent();
      if (chosen == null && !inCluster) {
        throw kubeconfig == null && names.isEmpty()
            ? Failure.usage(
                "there is no kubeconfig, and this is not a pod",
                "Give --kubeconfig FILE, or --snapshot FILE.")
            : Failure.error(place + " has no current context", choice);
      }
      if (!inCluster && config.getMasterUrl().equals(Config.empty().getMasterUrl())) {
        throw Failure.error(place + " names no server for its context");
      }
      return new KubeApi(config);
    } catch (Failure failure) {
      throw failure;
    } catch (RuntimeException e) {
      // A parser's message quotes the file after its first line, and the file holds credentials.
      throw Failure.error(
          "cannot use "
              + place
              + ": "
              + (e instanceof NullPointerException
                  ? "it is empty or incomplete"
                  : KubeApi.reason(e).lines().findFirst().orElse("")));
    }
  }
}
