package dev.shareledger.mirror.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.cli.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The body of one request. The ledger takes its parts in the order of these fields. */
public final class Batch {
  private static final int MAX_ITEMS = 500;
  private static final int ENOUGH_BYTES = 2 << 20;

  private News.@Nullable Behind behind;
  private final List<News.Seen> items = new ArrayList<>();
  private News.@Nullable Listed listed;
  private boolean current;
  private boolean ended;
  private int bytes;

  /** What is added to a full batch would be taken out of order, or make it too large. */
  public boolean isFull() {
    return listed != null || items.size() >= MAX_ITEMS || bytes >= ENOUGH_BYTES;
  }

  public Batch add(News news) {
    bytes += news.bytes();
    if (news instanceof News.Seen seen) {
      items.add(seen);
    } else if (news instanceof News.Listed names) {
      listed = names;
    } else if (news instanceof News.Behind late
        && (behind == null || late.sinceNanos() - behind.sinceNanos() < 0)) {
      behind = late;
    }
    return this;
  }

  /** Says that with this batch the ledger has all that the cluster has. */
  public Batch current() {
    current = true;
    return this;
  }

  public Batch ended() {
    ended = true;
    return this;
  }

  public boolean isBehind() {
    return behind != null;
  }

  /** An empty batch is a heartbeat. */
  public boolean isEmpty() {
    return behind == null && items.isEmpty() && listed == null && !current && !ended;
  }

  List<News.Seen> items() {
    return items;
  }

  /** The same with other objects, and without what follows them unless it is the last part. */
  Batch part(List<News.Seen> some, boolean last) {
    Batch part = new Batch();
    part.behind = behind;
    part.items.addAll(some);
    part.listed = last ? listed : null;
    part.current = last && current;
    part.ended = last && ended;
    return part;
  }

  String json() {
    StringJoiner members = new StringJoiner(",", "{", "}");
    if (behind != null) {
      members.add(
          "\"behind\":"
              + Json.object(
                  "millis",
                  behind.length().toMillis(),
                  "cause",
                  behind.cause().toString(),
                  "detail",
                  behind.detail()));
    }
    if (!items.isEmpty()) {
      StringJoiner all = new StringJoiner(",", "\"items\":[", "]");
      items.forEach(
          item ->
              all.add(
                  (item.deleted() ? "{\"deleted\":" : "{\"object\":")
                      + new String(item.json(), UTF_8)
                      + "}"));
      members.add(all.toString());
    }
    if (listed != null) {
      members.add(
          "\"listed\":"
              + Json.object(
                  "kind",
                  listed.kind(),
                  "after",
                  listed.after(),
                  "through",
                  listed.through(),
                  "keys",
                  listed.keys()));
    }
    if (current) {
      members.add("\"current\":true");
    }
    if (ended) {
      members.add("\"ended\":true");
    }
    return members.toString();
  }
}
