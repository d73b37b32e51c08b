package dev.shareledger.manifests.pod;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.PodCommand;
import dev.shareledger.domain.command.Precondition;
import dev.shareledger.domain.pod.Nomination;
import dev.shareledger.domain.pod.PodReport;
import dev.shareledger.domain.rollout.RolloutSpec;
import dev.shareledger.domain.workload.Resources;
import dev.shareledger.domain.workload.Sizes;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Shape;
import dev.shareledger.manifests.schema.Words;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Reads the bodies of a resize, a rollout, a nomination and a node's report. */
public final class PodBodies {
  private static final long MAX_SECONDS = Duration.ofDays(1).toSeconds();
  private static final long USUAL_TTL_SECONDS = 300;
  private static final int MAX_DECISION_LENGTH = 128;
  private static final int MAX_REASON_LENGTH = 512;
  private static final Set<String> NOMINATION =
      Set.of("node", "decisionId", "ttlSeconds", "reason", "algorithmVersion");
  private static final Set<String> RESIZE = Set.of("containers", "resources");
  private static final Set<String> ROLLOUT =
      Set.of(
          "name",
          "selector",
          "nodeSelector",
          "containers",
          "resources",
          "canary",
          "batchSize",
          "maxConcurrent",
          "timeoutSeconds",
          "settleSeconds");
  private static final Shape CONTAINER = Shape.of("name", "resources");
  private static final Shape RESOURCES =
      Shape.of("requests", "limits")
          .refusing("a container keeps its claims, so leave them out", "claims");

  /** A rollout that is to be started. */
  public record Named(String name, RolloutSpec spec) {}

  private PodBodies() {}

  /** The resources that are to replace a pod's. Init containers are named like any other. */
  public static Sizes resize(byte[] body) {
    return SmallBody.read(body, RESIZE, PodBodies::sizes);
  }

  /** Takes the pod that the route names, and who is asking. */
  public static PodCommand.Nominate nomination(
      byte[] body, String namespace, String name, Precondition precondition, String actor) {
    return SmallBody.read(
        body,
        NOMINATION,
        root -> {
          String decisionId = Words.upTo(root.get("decisionId"), MAX_DECISION_LENGTH);
          if (!root.get("decisionId").isGiven()) {
            root.get("decisionId")
                .reject("is required, so that a repeat can be told from a new decision");
          }
          return new PodCommand.Nominate(
              namespace,
              name,
              precondition,
              NameForm.DNS_SUBDOMAIN.required(root.get("node")),
              requireNonNullElse(decisionId, ""),
              requireNonNullElse(root.get("ttlSeconds").integer(1, MAX_SECONDS), USUAL_TTL_SECONDS),
              new Nomination.Outside(
                  actor,
                  Words.upTo(root.get("reason"), MAX_REASON_LENGTH),
                  Words.version(root.get("algorithmVersion"))));
        });
  }

  public static PodReport report(byte[] body) {
    return SmallBody.read(body, ReportReader.FIELDS, ReportReader::read);
  }

  public static Named rollout(byte[] body) {
    return SmallBody.read(
        body,
        ROLLOUT,
        root -> new Named(NameForm.DNS_SUBDOMAIN.required(root.get("name")), rolloutSpec(root)));
  }

  private static RolloutSpec rolloutSpec(Field root) {
    if (!root.get("selector").isPresent() && !root.get("nodeSelector").isSet()) {
      root.get("selector")
          .reject("is required without a nodeSelector; {} stands for every pod of the namespace");
    }
    return new RolloutSpec(
        Metadata.labelMap(root.get("selector")),
        Metadata.labelMap(root.get("nodeSelector")),
        sizes(root),
        count(root.get("canary"), 0, 1),
        count(root.get("batchSize"), 1, 10),
        count(root.get("maxConcurrent"), 1, 5),
        requireNonNullElse(root.get("timeoutSeconds").integer(1, MAX_SECONDS), 300L),
        requireNonNullElse(root.get("settleSeconds").integer(0, MAX_SECONDS), 30L));
  }

  private static int count(Field field, int least, int fallback) {
    Long given = field.integer(least, RolloutSpec.MAX_PODS);
    return given == null ? fallback : given.intValue();
  }

  private static Sizes sizes(Field root) {
    Map<String, Resources> containers = new HashMap<>();
    Set<String> names = new HashSet<>();
    Field list = root.get("containers");
    for (Field each : list.objects(2 * Sizings.MAX_CONTAINERS)) {
      containers.put(
          NameForm.DNS_LABEL.unique(CONTAINER.check(each).get("name"), names, "container"),
          Sizings.read(RESOURCES.check(each.get("resources").requirePresent())));
    }
    Resources ofPod = Sizings.readOfPod(root.get("resources"));
    if (!list.isSet() && ofPod == null) {
      list.reject(
          "is required without pod-level resources, such as [{\"name\": \"app\", \"resources\": {\"requests\": {\"cpu\": \"2\"}}}]");
    }
    return new Sizes(containers, ofPod);
  }
}
