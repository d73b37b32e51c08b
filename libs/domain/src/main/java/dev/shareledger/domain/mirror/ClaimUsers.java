package dev.shareledger.domain.mirror;

import dev.shareledger.domain.value.Sparse;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For whom Kubernetes holds an allocated claim.
 *
 * @param deletedAt its {@code deletionTimestamp}
 */
public record ClaimUsers(
    String namespace, String claim, @Sparse List<User> reservedFor, @Nullable Instant deletedAt) {
  /** An entry of {@code reservedFor}. */
  public record User(@Nullable String apiGroup, String resource, String name, String uid) {
    public boolean ofPod() {
      return apiGroup == null && resource.equals("pods");
    }
  }

  public ClaimUsers {
    reservedFor = List.copyOf(reservedFor);
  }

  public ObjectRef ref() {
    return ObjectRef.ofClaim(namespace, claim);
  }

  public List<User> pods() {
    return reservedFor.stream().filter(User::ofPod).toList();
  }
}
