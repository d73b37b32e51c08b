package dev.shareledger.manifests.inventory;

import static dev.shareledger.manifests.inventory.Kinds.assertReads;
import static dev.shareledger.manifests.inventory.Kinds.read;

import dev.shareledger.domain.device.NodeSelector;
import dev.shareledger.domain.device.Toleration;
import dev.shareledger.domain.inventory.LimitRange;
import dev.shareledger.domain.inventory.PodGroup;
import dev.shareledger.domain.inventory.PriorityClass;
import dev.shareledger.domain.inventory.ResourceQuota;
import dev.shareledger.domain.inventory.RuntimeClass;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.workload.PodClaim;
import dev.shareledger.domain.workload.QuotaScope;
import dev.shareledger.manifests.Bodies;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds that say how pods are admitted and placed. */
class PodKindsTest {

  @Test
  void classes() {
    assertReads(
        "handler: kata, overhead: {podFixed: {cpu: 1}}, scheduling: {nodeSelector: {a: b}, tolerations: [{operator: Exists}]}",
        new RuntimeClass(
            "a",
            Map.of(),
            "kata",
            Map.of("cpu", Quantity.ONE),
            Map.of("a", "b"),
            List.of(new Toleration(null, true, null, null, null))));
    assertReads(
        "value: -5, globalDefault: true, preemptionPolicy: Never, description: dropped",
        new PriorityClass("a", Map.of(), -5, true, true));
    assertReads(
        "metadata: {name: system-node-critical}, value: 2000001000",
        new PriorityClass("system-node-critical", Map.of(), 2_000_001_000, false, false));
  }

  @Test
  void groups() {
    assertReads(
        "spec: {schedulingPolicy: {gang: {minCount: 2}}, resourceClaims: [{name: gpu, resourceClaimTemplateName: t}]}",
        new PodGroup("default", "a", Map.of(), List.of(new PodClaim("gpu", null, "t")), 2));
    assertReads(
        "spec: {schedulingPolicy: {basic: {}}, priority: 0}, status: {conditions: []}",
        new PodGroup("default", "a", Map.of(), List.of(), null));
  }

  @Test
  void aLimitRangeGetsTheDefaultsOfKubernetes() {
    Map<String, Quantity> max = Map.of("cpu", Quantity.of(4));
    assertReads(
        "spec: {limits: [{type: Container, max: {cpu: 4}, min: {memory: 1}}, {type: Pod, max: {cpu: 4}}]}",
        new LimitRange(
            "default",
            "a",
            Map.of(),
            List.of(
                new LimitRange.Item(
                    "Container",
                    Map.of("memory", Quantity.ONE),
                    max,
                    max,
                    Map.of("cpu", Quantity.of(4), "memory", Quantity.ONE),
                    Map.of()),
                new LimitRange.Item("Pod", Map.of(), max, Map.of(), Map.of(), Map.of()))));
  }

  @Test
  void aQuotaKeepsItsScopes() {
    assertReads(
        "spec: {hard: {cpu: 1.5, requests.a.io/gpu: 1}, scopes: [Terminating], scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}",
        new ResourceQuota(
            "default",
            "a",
            Map.of(),
            Map.of("cpu", Quantity.parse("1500m"), "requests.a.io/gpu", Quantity.ONE),
            List.of(
                new QuotaScope("Terminating", NodeSelector.Operator.EXISTS, List.of()),
                new QuotaScope("PriorityClass", NodeSelector.Operator.IN, List.of("high")))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
    RuntimeClass => overhead: {} => handler => is required
    RuntimeClass => handler: a, overhead: {cpu: 1} => overhead.cpu => unknown field
    PriorityClass => value: 1000000001 => value => 1000000001 must be from
    PriorityClass => metadata: {name: system-mine} => metadata.name => "system-mine" must not begin
    PriorityClass => metadata: {name: system-node-critical}, value: 1 => value => 1 must be 2000001000
    PodGroup => apiVersion: scheduling.k8s.io/v1 => apiVersion => "scheduling.k8s.io/v1" is not supported
    PodGroup => spec: {} => spec.schedulingPolicy => must have exactly one
    PodGroup => spec: {schedulingPolicy: {gang: {minCount: 0}}} => spec.schedulingPolicy.gang.minCount => 0 must be from 1 to 1024
    PodGroup => spec: {schedulingPolicy: {basic: {}}, schedulingConstraints: {topology: [a]}} => spec.schedulingConstraints => schedulingConstraints is not supported
    LimitRange => spec: {limits: [{type: container}]} => spec.limits[0].type => "container" must be Container
    LimitRange => spec: {limits: [{type: Pod}, {type: Pod}]} => spec.limits[1].type => "Pod" is the name of an earlier
    LimitRange => spec: {limits: [{type: Pod, default: {cpu: 1}}]} => spec.limits[0].default => must be left out
    LimitRange => spec: {limits: [{type: Container, min: {cpu: 2}, max: {cpu: 1}}]} => spec.limits[0].max[cpu] => 1 must not be below the min of 2
    LimitRange => spec: {limits: [{type: Pod, maxLimitRequestRatio: {cpu: 0.5}}]} => spec.limits[0].maxLimitRequestRatio[cpu] => 500m must be at least 1
    LimitRange => spec: {limits: [{type: Pod, min: {cpu: 1}, max: {cpu: 2}, maxLimitRequestRatio: {cpu: 3}}]} => spec.limits[0].maxLimitRequestRatio[cpu] => 3 must not exceed
    LimitRange => spec: {limits: [{type: Container, max: {a.io/b: 2}, defaultRequest: {a.io/b: 1}}]} => spec.limits[0].defaultRequest[a.io/b] => 1 must equal
    ResourceQuota => spec: {hard: {limit.cpu: 1}} => spec.hard[limit.cpu] => "limit.cpu" must be a key that Kubernetes defines
    ResourceQuota => spec: {hard: {pods: 1.5}} => spec.hard[pods] => 1.5 must be a whole number
    ResourceQuota => spec: {hard: {cpu: 1}, scopes: [BestEffort]} => spec.hard[cpu] => cannot be limited
    ResourceQuota => spec: {scopes: [Terminating, NotTerminating]} => spec.scopes[1] => "NotTerminating" contradicts
    ResourceQuota => spec: {scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In}]}} => spec.scopeSelector.matchExpressions[0].values => is required
    """)
  void refuses(String kind, String fields, String path, String detail) {
    Bodies.assertOneError(() -> read(kind, fields), path, detail);
  }
}
