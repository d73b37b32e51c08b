package dev.shareledger.manifests.claim;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.Command;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.manifests.schema.DeviceKeys;
import dev.shareledger.manifests.schema.NameForm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the bodies that change a claim after its grant. */
public final class ChangeReader {
  /** Ten years. */
  public static final long MAX_TTL_SECONDS = Duration.ofDays(3_650).toSeconds();

  private static final int MAX_REQUESTS = 32;
  private static final int MAX_UID = 512;

  private ChangeReader() {}

  /** The amounts by request, of which a migration may name none. */
  public static Map<String, Map<String, Quantity>> sizes(byte[] body, boolean required) {
    return SmallBody.read(
        body,
        Set.of("requests"),
        root -> {
          Map<String, Map<String, Quantity>> requests = new HashMap<>();
          Field map = root.get("requests");
          if (required && !map.isSet()) {
            map.reject("is required, such as {\"gpu\": {\"memory\": \"20Gi\"}}");
          }
          for (Field request : map.entries(MAX_REQUESTS)) {
            Stream.of(request.key().split("/", 2))
                .forEach(part -> NameForm.DNS_LABEL.check(request, part));
            if (!request.isSet()) {
              request.reject("must name a capacity, such as {\"memory\": \"20Gi\"}");
            }
            requests.put(request.key(), amounts(request));
          }
          return requests;
        });
  }

  /** Reads a map of amounts by capacity. */
  public static Map<String, Quantity> amounts(Field map) {
    Map<String, Quantity> amounts = new HashMap<>();
    for (Field entry : map.entries(DeviceKeys.MAX)) {
      String name = NameForm.DEVICE_KEY.key(entry);
      amounts.put(name, requireNonNullElse(entry.requiredAmount(), Quantity.ZERO));
    }
    return Sorted.copyOf(amounts);
  }

  /** The claims of a namespace that are to be released together. */
  public static Command.ReleaseClaims releases(byte[] body, String namespace) {
    return SmallBody.read(
        body,
        Set.of("claims"),
        root -> {
          Set<String> names = new HashSet<>();
          List<Command.ReleaseClaim> claims = new ArrayList<>();
          for (Field item :
              root.get("claims").requirePresent().nonEmptyItems(Command.AllocateClaims.MAX)) {
            if (item.requireObject()) {
              item.object(Set.of("name", "uid"));
              String name = NameForm.DNS_SUBDOMAIN.unique(item.get("name"), names, "claim");
              claims.add(
                  new Command.ReleaseClaim(
                      namespace, name, new Precondition(false, Set.of(), uid(item.get("uid")))));
            }
          }
          return new Command.ReleaseClaims(claims);
        });
  }

  /** An empty one is likely an unset variable, and must not pass for "any". */
  private static @Nullable String uid(Field field) {
    String uid = field.text();
    if (uid != null && (uid.isEmpty() || uid.length() > MAX_UID)) {
      field.rejectValue("must have 1 to " + MAX_UID + " characters");
    }
    return uid;
  }

  /** Null if the body gives none. */
  public static @Nullable Long ttlSeconds(byte[] body) {
    return SmallBody.read(
            body,
            Set.of("ttlSeconds"),
            root -> Optional.ofNullable(root.get("ttlSeconds").integer(1, MAX_TTL_SECONDS)))
        .orElse(null);
  }
}
