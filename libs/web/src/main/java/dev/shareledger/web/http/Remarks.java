package dev.shareledger.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.ledger.format.Attribution;
import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a request that changes something says of itself.
 *
 * @param keyHash of its caller and its {@code Idempotency-Key}; null without one, and in a dry run
 */
public record Remarks(Attribution who, boolean dryRun, @Nullable Hash keyHash) {
  public static final Set<String> PARAMETERS =
      Set.of("dryRun", "reason", "onBehalfOf", "reference");
  private static final int MAX_KEY_LENGTH = 255;

  public static Remarks of(HttpServletRequest request, Query query) {
    Attribution who =
        new Attribution(
            Caller.of(request).subject(),
            query.remark("onBehalfOf", Attribution.MAX_NAME_LENGTH),
            query.remark("reason", Attribution.MAX_REASON_LENGTH),
            query.remark("reference", Attribution.MAX_NAME_LENGTH));
    boolean dryRun = query.flag("dryRun");
    String key = key(Collections.list(request.getHeaders("Idempotency-Key")));
    return new Remarks(
        who,
        dryRun,
        key == null || dryRun ? null : Hash.of((who.actor() + "\0" + key).getBytes(UTF_8)));
  }

  private static @Nullable String key(List<String> headers) {
    if (headers.isEmpty()) {
      return null;
    }
    String given = headers.get(0).strip();
    String bare =
        given.length() >= 2 && given.startsWith("\"") && given.endsWith("\"")
            ? given.substring(1, given.length() - 1)
            : given;
    if (headers.size() > 1 || bare.isEmpty() || bare.length() > MAX_KEY_LENGTH) {
      throw Problem.invalid(
          "Idempotency-Key",
          Problem.quoted(String.join(", ", headers))
              + " is not one key of 1 to "
              + MAX_KEY_LENGTH
              + " characters");
    }
    return bare;
  }
}
