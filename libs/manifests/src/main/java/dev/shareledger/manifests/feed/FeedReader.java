package dev.shareledger.manifests.feed;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.MirrorCommand;
import dev.shareledger.domain.mirror.Feed;
import dev.shareledger.domain.mirror.FeedGap;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.manifests.document.Excerpt;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.manifests.schema.Choices;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the bodies that a mirror sends. Every method throws {@link ManifestException}. */
public final class FeedReader {
  public static final int MAX_BATCH_BYTES = 16 << 20;

  /**
   * A batch.
   *
   * @param skipped why some of its objects are not among the observations
   */
  public record Batch(MirrorCommand.Observe command, List<String> skipped) {}

  private static final int MAX_ITEMS = 1_000;
  private static final int MAX_KEYS = 10_000;
  private static final int MAX_KINDS = 64;
  private static final long MAX_BEHIND_MILLIS = Duration.ofDays(3_650).toMillis();
  private static final Set<String> START =
      Set.of("snapshot", "kubernetes", "identity", "missing", "replace");
  private static final Set<String> BATCH = Set.of("behind", "items", "listed", "current", "ended");
  private static final Set<String> ITEM = Set.of("object", "deleted");
  private static final Set<String> BEHIND = Set.of("millis", "cause", "detail");
  private static final Set<String> LISTED = Set.of("kind", "after", "through", "keys");
  private static final List<FeedGap.Cause> CAUSES =
      List.of(FeedGap.Cause.DISCONNECTED, FeedGap.Cause.WATCH_EXPIRED, FeedGap.Cause.BACKLOG);

  private FeedReader() {}

  public static MirrorCommand.StartFeed start(byte[] body) {
    return SmallBody.read(
        body,
        START,
        root ->
            new MirrorCommand.StartFeed(
                new Feed.Source(
                    root.get("snapshot").isTrue(),
                    word(root.get("kubernetes")),
                    word(root.get("identity")),
                    root.get("missing").items(MAX_KINDS).stream().map(FeedReader::kind).toList()),
                root.get("replace").isTrue()));
  }

  public static Batch batch(String feed, byte[] body, CelSelectors selectors) {
    return SmallBody.read(
        body,
        MAX_BATCH_BYTES,
        BATCH,
        root -> {
          ObservationReader reader = new ObservationReader(selectors);
          for (Field item : root.get("items").objects(MAX_ITEMS)) {
            boolean deleted = item.object(ITEM).get("deleted").isPresent();
            if (deleted == item.get("object").isPresent()) {
              item.reject("must have exactly one of object and deleted");
            } else {
              reader.read(item.get(deleted ? "deleted" : "object"), deleted);
            }
          }
          return new Batch(
              new MirrorCommand.Observe(
                  feed,
                  behind(root.get("behind").object(BEHIND)),
                  reader.observations(),
                  reader.unknownFields(),
                  listed(root.get("listed").object(LISTED)),
                  root.get("current").isTrue(),
                  root.get("ended").isTrue()),
              reader.skipped());
        });
  }

  private static @Nullable String word(Field field) {
    String text = field.nonEmptyText();
    return text == null ? null : Excerpt.name(text);
  }

  private static String kind(Field field) {
    String kind = field.requiredText();
    if (kind != null && !ObservationReader.isMirrored(kind)) {
      field.rejectValue("is not a kind that a mirror keeps");
    }
    return requireNonNullElse(kind, "");
  }

  private static MirrorCommand.@Nullable Behind behind(Field behind) {
    if (!behind.isPresent()) {
      return null;
    }
    Long millis = behind.get("millis").requirePresent().integer(0, MAX_BEHIND_MILLIS);
    FeedGap.Cause cause = Choices.required(behind.get("cause"), CAUSES);
    return millis == null || cause == null
        ? null
        : new MirrorCommand.Behind(Duration.ofMillis(millis), cause, word(behind.get("detail")));
  }

  private static MirrorCommand.@Nullable Listed listed(Field listed) {
    if (!listed.isPresent()) {
      return null;
    }
    Set<String> keys = new HashSet<>();
    // Leaving them out must not pass for a kind of which nothing exists.
    listed
        .get("keys")
        .requirePresent()
        .items(MAX_KEYS)
        .forEach(key -> keys.add(requireNonNullElse(key.requiredText(), "")));
    return new MirrorCommand.Listed(
        kind(listed.get("kind")),
        requireNonNullElse(listed.get("after").text(), ""),
        listed.get("through").nonEmptyText(),
        keys);
  }
}
