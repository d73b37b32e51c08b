package dev.shareledger.domain.refusal;

import dev.shareledger.domain.value.Sorted;
import dev.shareledger.domain.value.Sparse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Why a command was refused. It names no other tenant, since it is stored under the caller's.
 *
 * @param request the request that could not be met
 * @param node the node that the counts are about; null if they are about the whole cluster
 * @param wanted how many devices the request asks for
 * @param found how many it could have had
 * @param rejected how many devices fell at each rule, by the rule's name
 * @param requests what became of each request's devices
 * @param claim the claim that could not be met, if the command had several
 */
public record Refusal(
    Reason reason,
    String message,
    @Nullable String request,
    @Nullable Rule rule,
    @Nullable String node,
    @Nullable Long wanted,
    @Nullable Long found,
    Map<String, Long> rejected,
    @Nullable Shortfall nearest,
    @Sparse List<RequestReport> requests,
    @Nullable String claim,
    @Nullable QuotaExcess quota,
    @Nullable NodeMiss nearestNode) {

  public Refusal {
    rejected = Sorted.copyOf(rejected);
    requests = List.copyOf(requests);
  }

  public Refusal(
      Reason reason,
      String message,
      @Nullable String request,
      @Nullable Rule rule,
      @Nullable String node,
      @Nullable Long wanted,
      @Nullable Long found,
      Map<String, Long> rejected,
      @Nullable Shortfall nearest) {
    this(reason, message, request, rule, node, wanted, found, rejected, nearest, List.of(), null);
  }

  public Refusal(
      Reason reason,
      String message,
      @Nullable String request,
      @Nullable Rule rule,
      @Nullable String node,
      @Nullable Long wanted,
      @Nullable Long found,
      Map<String, Long> rejected,
      @Nullable Shortfall nearest,
      List<RequestReport> requests,
      @Nullable String claim) {
    this(
        reason, message, request, rule, node, wanted, found, rejected, nearest, requests, claim,
        null, null);
  }

  public Refusal(
      Reason reason,
      String message,
      @Nullable String request,
      @Nullable Rule rule,
      @Nullable String node,
      @Nullable Long wanted,
      @Nullable Long found,
      Map<String, Long> rejected,
      @Nullable Shortfall nearest,
      List<RequestReport> requests,
      @Nullable String claim,
      @Nullable QuotaExcess quota) {
    this(
        reason, message, request, rule, node, wanted, found, rejected, nearest, requests, claim,
        quota, null);
  }

  /** Of a pod, with how many nodes fell at each rule. */
  public static Refusal ofNodes(
      String message, Map<String, Long> rejected, @Nullable NodeMiss nearestNode) {
    return new Refusal(
        Reason.NO_FIT,
        message,
        null,
        nearestNode == null ? Rule.NODE : Rule.CAPACITY,
        null,
        null,
        null,
        rejected,
        null,
        List.of(),
        null,
        null,
        nearestNode);
  }

  public Refusal reworded(Reason cause, String preface, List<RequestReport> reports) {
    return new Refusal(
        cause,
        preface + message,
        request,
        rule,
        node,
        wanted,
        found,
        rejected,
        nearest,
        reports,
        claim,
        quota,
        nearestNode);
  }

  /** With more sentences at the end of its message. */
  public Refusal adding(String sentences) {
    return new Refusal(
        reason,
        message + sentences,
        request,
        rule,
        node,
        wanted,
        found,
        rejected,
        nearest,
        requests,
        claim,
        quota,
        nearestNode);
  }

  public static Refusal of(QuotaExcess excess, String message) {
    return new Refusal(
        Reason.QUOTA_EXCEEDED,
        message,
        null,
        null,
        null,
        null,
        null,
        Map.of(),
        null,
        List.of(),
        null,
        excess);
  }

  /** As the refusal of a whole command, on account of one of its claims. */
  public Refusal blaming(String name, String preface) {
    return new Refusal(
        reason,
        preface + message,
        request,
        rule,
        node,
        wanted,
        found,
        rejected,
        nearest,
        requests,
        name,
        quota,
        nearestNode);
  }

  public static Refusal of(Reason reason, String message) {
    return new Refusal(reason, message, null, null, null, null, null, Map.of(), null);
  }

  public static Refusal of(Reason reason, String message, String request, Rule rule) {
    return new Refusal(reason, message, request, rule, null, null, null, Map.of(), null);
  }
}
