package dev.shareledger.devserver.faults;

import dev.shareledger.cli.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Holds a log against what clients were told, and against the views and checkpoints that were
 * served. It reads events as plain JSON, and has its own arithmetic and its own Merkle tree.
 */
public final class Checker {
  private static final int MAX_FAULTS = 20;
  private static final Pattern AMOUNT = Pattern.compile("(\\d+)([KMGT]i)?");

  private record Recorded(String commandId, long position, String shareId) {}

  private record Peak(long leaves, byte[] hash) {}

  private final List<String> faults = new ArrayList<>();
  private final Map<Long, Set<String>> rootsBySize = new HashMap<>();
  private final Deque<Peak> peaks = new ArrayDeque<>();
  private final Map<String, Recorded> byReference = new HashMap<>();
  private final Map<String, Long> totals = new HashMap<>();
  private final Map<String, Map<String, Long>> charges = new HashMap<>();

  /** Each share that was ever granted, as the views must show it. */
  private final Map<String, String> shares = new HashMap<>();

  private String lastLeaf = "";
  private long size;

  /** Takes the signed notes that were served at any time. */
  public Checker(Collection<String> checkpoints) {
    for (String note : checkpoints) {
      List<String> lines = note.lines().toList();
      rootsBySize
          .computeIfAbsent(Long.valueOf(lines.get(1)), unused -> new HashSet<>())
          .add(lines.get(2));
    }
  }

  /** Takes the log's events in order, each as it is stored. */
  public void event(byte[] line) {
    Json event = Json.parse(line);
    if (Long.parseLong(event.text("sequence")) != size
        || !event.text("prevhash").equals(lastLeaf)) {
      fault("event " + size + " does not follow the one before it");
    }
    String type = event.text("type").replaceAll("^dev\\.shareledger\\.|\\.v\\d+$", "");
    noteCommand(type, event);
    book(type, event.get("data"));
    grow(line);
  }

  private void noteCommand(String type, Json event) {
    String reference = event.text("reference");
    if (reference.isEmpty()) {
      return;
    }
    Recorded earlier = byReference.get(reference);
    if (earlier != null && !earlier.commandId().equals(event.text("commandid"))) {
      fault(
          "doubled: "
              + reference
              + " is recorded at "
              + earlier.position()
              + " and again at "
              + size);
    }
    List<Json> granted =
        type.equals("share.allocated") ? event.get("data", "shares").items() : List.of();
    byReference.put(
        reference,
        new Recorded(
            event.text("commandid"), size, granted.isEmpty() ? "" : granted.get(0).text("id")));
  }

  private void book(String type, Json data) {
    if (type.equals("resourceslice.applied")) {
      Json slice = data.get("object");
      slice
          .get("devices")
          .items()
          .forEach(
              device ->
                  device
                      .get("capacity")
                      .fields()
                      .forEach(
                          (name, capacity) ->
                              totals.put(
                                  String.join(
                                      ":",
                                      "capacity",
                                      slice.text("driver"),
                                      slice.text("pool", "name"),
                                      device.text("name"),
                                      name),
                                  amount(capacity.text("value")))));
    }
    for (Json charge : data.get("charges").items()) {
      if (charge.text("resource").startsWith("capacity:")) {
        charge(type, charge.text("resource"), charge.text("holder"), amount(charge.text("amount")));
      }
    }
    for (Json share : data.get("shares").items()) {
      if (type.equals("share.allocated")) {
        grant(share);
      } else if (type.equals("share.released")) {
        shares.computeIfPresent(share.text("id"), (id, shown) -> shown + size);
      }
    }
  }

  private void charge(String type, String resource, String holder, long amount) {
    Map<String, Long> holders = charges.computeIfAbsent(resource, unused -> new HashMap<>());
    long before = holders.getOrDefault(holder, 0L);
    holders.compute(holder, (unused, old) -> amount == 0 ? null : amount);
    long sum = holders.values().stream().mapToLong(Long::longValue).sum();
    if (amount > before && sum > totals.getOrDefault(resource, 0L)) {
      fault(
          "overcommitted: event "
              + size
              + " brings "
              + resource
              + " to "
              + sum
              + " of "
              + totals.get(resource));
    }
    if (amount == 0 && !type.equals("share.released")) {
      fault("event " + size + " stops charging " + holder + ", and is no release");
    }
  }

  private void grant(Json share) {
    if (shares.put(
            share.text("id"), share.text("pool") + "/" + share.text("device") + " " + size + "..")
        != null) {
      fault("doubled: share " + share.text("id") + " is granted again at " + size);
    }
    share
        .get("granted")
        .fields()
        .forEach(
            (name, granted) -> {
              String resource =
                  String.join(
                      ":",
                      "capacity",
                      share.text("driver"),
                      share.text("pool"),
                      share.text("device"),
                      name);
              if (charges
                      .getOrDefault(resource, Map.of())
                      .getOrDefault("share:" + share.text("id"), 0L)
                  != amount(granted.text())) {
                fault("event " + size + " does not charge what it grants");
              }
            });
  }

  private static long amount(String quantity) {
    Matcher parts = AMOUNT.matcher(quantity);
    if (!parts.matches()) {
      throw new IllegalArgumentException("the checker reads only whole bytes, not " + quantity);
    }
    return Long.parseLong(parts.group(1))
        << (parts.group(2) == null ? 0 : 10 * (1 + "KMGT".indexOf(parts.group(2).charAt(0))));
  }

  /** As RFC 6962 defines the tree. */
  private void grow(byte[] line) {
    Peak peak = new Peak(1, sha(0, line));
    lastLeaf = Base64.getEncoder().encodeToString(peak.hash());
    while (!peaks.isEmpty() && peaks.element().leaves() == peak.leaves()) {
      peak = new Peak(2 * peak.leaves(), sha(1, peaks.pop().hash(), peak.hash()));
    }
    peaks.push(peak);
    Set<String> signed = rootsBySize.remove(++size);
    if (signed != null) {
      byte[] root =
          peaks.stream().map(Peak::hash).reduce((right, left) -> sha(1, left, right)).orElseThrow();
      if (!signed.equals(Set.of(Base64.getEncoder().encodeToString(root)))) {
        fault("inconsistent: a checkpoint of " + size + " events is not of this log");
      }
    }
  }

  private static byte[] sha(int prefix, byte[]... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update((byte) prefix);
      Stream.of(parts).forEach(digest::update);
      return digest.digest();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-256", e);
    }
  }

  /** Takes every row of {@code /shares}, once the views have the whole log. */
  public void views(Iterable<Json> rows) {
    Set<String> missing = new HashSet<>(shares.keySet());
    for (Json row : rows) {
      String shown =
          row.text("pool")
              + "/"
              + row.text("device")
              + " "
              + row.text("fromPosition")
              + ".."
              + row.text("toPosition");
      if (!missing.remove(row.text("id")) || !shown.equals(shares.get(row.text("id")))) {
        fault(
            "views: share "
                + row.text("id")
                + " is "
                + shown
                + ", and in the log "
                + shares.get(row.text("id")));
      }
    }
    missing.forEach(id -> fault("views: share " + id + " is missing"));
  }

  /** Takes every call, after the last event. Returns the first few things that are wrong. */
  public List<String> verdict(Collection<Call> calls) {
    rootsBySize
        .keySet()
        .forEach(
            signed ->
                fault("inconsistent: a checkpoint has " + signed + " events, and the log " + size));
    for (Call call : calls) {
      Recorded found = byReference.remove(call.reference());
      if (call.promise() == Call.Promise.RECORDED
          && (found == null
              || found.position() != call.position()
              || !found.shareId().equals(call.shareId()))) {
        fault(
            "lost: "
                + call.reference()
                + " was acknowledged at "
                + call.position()
                + ", and is "
                + (found == null
                    ? "not in the log"
                    : "recorded otherwise, at " + found.position()));
      } else if (call.promise() == Call.Promise.NOT_RECORDED && found != null) {
        fault(
            "denied: "
                + call.reference()
                + " was said to change nothing, and is recorded at "
                + found.position());
      } else if (call.position() >= size) {
        fault(
            "lost: the answer to "
                + call.reference()
                + " rests on event "
                + call.position()
                + ", which the log lacks");
      }
    }
    byReference.forEach(
        (reference, found) ->
            fault(
                "unasked: nobody sent "
                    + reference
                    + ", which is recorded at "
                    + found.position()));
    return faults;
  }

  public long size() {
    return size;
  }

  private void fault(String what) {
    if (faults.size() < MAX_FAULTS) {
      faults.add(what);
    }
  }
}
