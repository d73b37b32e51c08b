package dev.shareledger.domain.claim;

import dev.shareledger.domain.device.Reach;
import dev.shareledger.domain.request.ClaimSpec;
import dev.shareledger.domain.request.DeviceRequest;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Life;
import dev.shareledger.domain.share.ShareState;
import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One allocation of a claim: its own, the target of its migration, or one that has ended.
 *
 * @param node where it was placed; null if it asks for no device, or was adopted without one node
 * @param reach where it can be used; null if that is only its node
 * @param version the position of the event that last changed it
 */
public record Claim(
    String namespace,
    String name,
    String uid,
    Map<String, String> labels,
    ClaimSpec spec,
    @Nullable String node,
    List<Share> shares,
    Instant allocatedAt,
    long version,
    @Nullable Reach reach,
    @Sparse List<AllocatedConfig> config,
    @Sparse boolean adopted,
    Course course) {
  public Claim {
    labels = Sorted.copyOf(labels);
    shares = List.copyOf(shares);
    config = List.copyOf(config);
  }

  /** A claim to which nothing has happened since its grant. */
  public Claim(
      String namespace,
      String name,
      String uid,
      Map<String, String> labels,
      ClaimSpec spec,
      @Nullable String node,
      List<Share> shares,
      Instant allocatedAt,
      long version,
      @Nullable Reach reach,
      List<AllocatedConfig> config,
      boolean adopted) {
    this(
        namespace,
        name,
        uid,
        labels,
        spec,
        node,
        shares,
        allocatedAt,
        version,
        reach,
        config,
        adopted,
        Course.of(version));
  }

  /** A claim that the ledger placed on one node's own devices, without config. */
  public Claim(
      String namespace,
      String name,
      String uid,
      Map<String, String> labels,
      ClaimSpec spec,
      @Nullable String node,
      List<Share> shares,
      Instant allocatedAt,
      long version) {
    this(
        namespace,
        name,
        uid,
        labels,
        spec,
        node,
        shares,
        allocatedAt,
        version,
        null,
        List.of(),
        false);
  }

  public Claim changed(List<Share> otherShares, Course otherCourse, long position) {
    return new Claim(
        namespace,
        name,
        uid,
        labels,
        spec,
        node,
        otherShares,
        allocatedAt,
        position,
        reach,
        config,
        adopted,
        otherCourse);
  }

  public Claim changed(Course otherCourse, long position) {
    return changed(shares, otherCourse, position);
  }

  public long grant() {
    return course.grant();
  }

  /** Whether it is the allocation that the claim's name stands for. */
  public boolean stands() {
    return course.ending() == null && course.migration() == null;
  }

  public Life lifeOf(Share share) {
    return course.lives().getOrDefault(share.id(), Life.FRESH);
  }

  public DeviceStatus statusOf(Share share) {
    return course.statuses().getOrDefault(share.id(), DeviceStatus.NONE);
  }

  public Share share(String id) {
    return shares.stream()
        .filter(share -> share.id().equals(id))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "claim " + Claims.key(namespace, name) + " has no share " + id));
  }

  /** The shares that have not been freed. */
  public List<Share> held() {
    return course.lives().isEmpty()
        ? shares
        : shares.stream().filter(share -> !lifeOf(share).freed()).toList();
  }

  /** The same, each at the most that its driver may have set. */
  public List<Share> charged() {
    return course.lives().isEmpty()
        ? shares
        : held().stream().map(share -> share.atMost(lifeOf(share).resize())).toList();
  }

  /** Whether every share is enforced and bound. */
  public boolean ready() {
    return course.ending() == null
        && shares.stream()
            .allMatch(
                share ->
                    lifeOf(share).state() == ShareState.ENFORCED
                        && (share.bindingConditions() == null || lifeOf(share).bound()));
  }

  /** Its spec, with the amounts that resizes have left its requests at. */
  public ClaimSpec specAsSized() {
    List<DeviceRequest> requests =
        spec.requests().stream()
            .map(
                request ->
                    shares.stream()
                        .filter(share -> share.request().equals(request.name()))
                        .findFirst()
                        .map(share -> request.wanting(share.requested()))
                        .orElse(request))
            .toList();
    return new ClaimSpec(requests, spec.constraints(), spec.config());
  }
}
