package dev.shareledger.mirror.snapshot;

import dev.shareledger.cli.shell.Failure;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.mirror.objects.KubeObject;
import dev.shareledger.mirror.objects.MirroredKind;
import dev.shareledger.mirror.objects.Pruner;
import dev.shareledger.mirror.objects.Spool;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The objects of a file, by kind. A kind that it has is taken to be whole. */
final class Snapshot implements AutoCloseable {
  private static final int MAX_KINDS_NAMED = 20;
  private static final Pattern NAME = Pattern.compile("[!-.0-~]{1,253}");

  private final Map<MirroredKind, Spool> spools = new HashMap<>();
  private final SortedSet<String> passedOver = new TreeSet<>();
  private @Nullable String identity;

  void add(KubeObject object, int line) {
    if (object.kind().endsWith("List") && object.name().isEmpty()) {
      // A typed list speaks for its kind although it is empty.
      MirroredKind.ofObject(
              new KubeObject(
                  Pruner.itemKind(object.kind()),
                  object.apiVersion(),
                  "",
                  "",
                  "",
                  "",
                  false,
                  object.json()))
          .ifPresent(this::cover);
      return;
    }
    if (object.kind().isEmpty() || object.apiVersion().isEmpty()) {
      throw Failure.error(
          "line "
              + line
              + ": the object has no "
              + (object.kind().isEmpty() ? "kind" : "apiVersion"));
    }
    MirroredKind kind = MirroredKind.ofObject(object).orElse(null);
    if (kind == null) {
      if (passedOver.size() < MAX_KINDS_NAMED) {
        passedOver.add(Excerpt.name(object.kind() + " (" + object.apiVersion() + ")"));
      }
      return;
    }
    if (!NAME.matcher(object.name()).matches()
        || (!object.namespace().isEmpty() && !NAME.matcher(object.namespace()).matches())) {
      throw Failure.error(
          "line "
              + line
              + ": metadata.name or metadata.namespace of a "
              + kind.name()
              + " is not a name: "
              + Excerpt.quoted(kind.keyOf(object)));
    }
    if (kind.equals(MirroredKind.NAMESPACE)
        && object.name().equals("kube-system")
        && !object.uid().isEmpty()) {
      identity = object.uid();
    }
    cover(kind).add(object);
  }

  /** Takes the snapshot to have all objects of this kind, even if that is none. */
  Spool cover(MirroredKind kind) {
    return spools.computeIfAbsent(kind, Spool::new);
  }

  /** In the order in which to load them. */
  List<MirroredKind> kinds() {
    return MirroredKind.ALL.stream().filter(spools::containsKey).toList();
  }

  long objects() {
    return spools.values().stream().mapToLong(spool -> spool.keys().size()).sum();
  }

  /** Some of the kinds that no mirror keeps. */
  Set<String> passedOver() {
    return passedOver;
  }

  Feed.Source source() {
    return new Feed.Source(true, null, identity, MirroredKind.otherThan(spools.keySet()));
  }

  @Override
  public void close() {
    spools.values().forEach(Spool::close);
  }
}
