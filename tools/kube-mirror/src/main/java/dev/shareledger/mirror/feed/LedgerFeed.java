package dev.shareledger.mirror.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.http.Response;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.domain.mirror.Feed;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** One feed of one cluster, from its start to its end. One thread may use it. */
public final class LedgerFeed {
  private static final int MAX_WARNINGS = 100;
  private static final Set<Integer> UNREADABLE = Set.of(400, 413, 422);

  /** The ledger no longer has what this feed told it, as after a restore. Another must start. */
  public static final class Over extends RuntimeException {
    private static final long serialVersionUID = 1;

    Over(String why) {
      super(why);
    }
  }

  private final LedgerLink link;
  private final Consumer<String> notes;
  private final Set<String> warned = new HashSet<>();
  private final String id;
  private volatile Duration patience;
  private boolean current;
  private long events;
  private long unreadable;

  /** Starts a feed, and creates the cluster if there is none. */
  public LedgerFeed(LedgerLink link, Feed.Source source, boolean replace, Consumer<String> notes) {
    this.link = link;
    this.notes = notes;
    String body =
        Json.object(
                "snapshot",
                source.snapshot(),
                "kubernetes",
                source.kubernetes(),
                "identity",
                source.identity(),
                "missing",
                source.missing(),
                "replace",
                replace)
            .toString();
    Json receipt;
    // An answer that was repeated after a restart of the ledger may not name the feed.
    do {
      Response response = link.post(link.feeds(), body, true);
      if (response.json().text("reason").equals("OtherKubernetes")) {
        throw response
            .failure(UnaryOperator.identity())
            .withDetail("Give another --cluster, or --replace.");
      }
      receipt = response.body();
      if (!response.replayed() && receipt.text("id").isEmpty()) {
        throw Failure.error("the answer names no feed; is that a ShareLedger server?");
      }
    } while (receipt.text("id").isEmpty());
    id = receipt.text("id");
    patience = Duration.ofMillis(receipt.get("patienceMillis").number());
  }

  /** How late news may be before the ledger must be told so. Any thread may ask. */
  public Duration patience() {
    return patience;
  }

  /** Whether the ledger takes itself to have all that the cluster has. */
  public boolean isCurrent() {
    return current;
  }

  public long events() {
    return events;
  }

  public long unreadable() {
    return unreadable;
  }

  /** Returns once the ledger has committed all of it. */
  public void send(Batch batch) {
    Response response = link.post(link.feeds().then(id), batch.json(), !batch.isEmpty());
    if (response.status() == 412 || response.status() == 404) {
      throw new Over(response.failure(UnaryOperator.identity()).sentence());
    }
    List<News.Seen> items = batch.items();
    if (UNREADABLE.contains(response.status()) && !items.isEmpty()) {
      sendApart(batch, response.failure(UnaryOperator.identity()));
      return;
    }
    Json receipt = response.body();
    take(receipt);
    // A sweep deletes only so many at a time.
    if (receipt.get("more").isTrue() || (!receipt.get("id").isPresent() && response.replayed())) {
      send(batch.part(List.of(), true));
    }
  }

  /** One object must not stop a mirror. It is found by halving, and sent by its name alone. */
  private void sendApart(Batch batch, Failure why) {
    List<News.Seen> items = batch.items();
    if (items.size() > 1) {
      send(batch.part(items.subList(0, items.size() / 2), false));
      send(batch.part(items.subList(items.size() / 2, items.size()), true));
      return;
    }
    News.Seen only = items.get(0);
    Json object = Json.parse(only.json());
    Json name =
        Json.object(
            "name",
            object.text("metadata", "name"),
            "namespace",
            object.text("metadata", "namespace"));
    byte[] bare =
        Json.object("kind", object.text("kind"), "metadata", name).toString().getBytes(UTF_8);
    if (Arrays.equals(bare, only.json())) {
      throw why;
    }
    warn(object.text("kind") + " " + name.text("name") + ": " + why.sentence());
    send(batch.part(List.of(new News.Seen(bare, only.deleted())), true));
  }

  private void take(Json receipt) {
    if (receipt.get("id").isPresent()) {
      patience = Duration.ofMillis(receipt.get("patienceMillis").number());
    }
    current = receipt.get("current").isTrue();
    events += receipt.get("events").number();
    unreadable += receipt.get("unreadable").number();
    receipt.get("warnings").items().forEach(warning -> warn(warning.text()));
  }

  private void warn(String warning) {
    if (warned.size() < MAX_WARNINGS && warned.add(warning)) {
      notes.accept(
          "warning: "
              + warning
              + (warned.size() == MAX_WARNINGS ? " More are only among the findings." : ""));
    }
  }
}
