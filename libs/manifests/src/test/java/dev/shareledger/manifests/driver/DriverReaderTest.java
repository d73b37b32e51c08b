package dev.shareledger.manifests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shareledger.domain.command.NodeCommand;
import dev.shareledger.domain.quantity.Quantity;
import dev.shareledger.domain.share.DeviceStatus;
import dev.shareledger.domain.share.Report;
import dev.shareledger.manifests.Bodies;
import dev.shareledger.manifests.claim.ChangeReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverReaderTest {
  @Test
  void readsEveryFieldOfAReport() {
    String body =
        """
        state: Enforced
        generation: 2
        limits: {memory: 10Gi}
        retryable: true
        used: true
        reason: Busy
        message: try later
        node: node-a
        health: Unhealthy
        healthMessage: hot
        conditions: [{type: a.io/Attached, status: 'True', reason: Done, lastTransitionTime: '2026-03-01T12:00:00Z'}]
        data: {b: 1, a: [x]}
        networkData: {interfaceName: net1, ips: [192.0.2.5/24, '2001:db8::5/64'], hardwareAddress: 'ea:9f:00:00:00:01'}
        """;
    DeviceStatus status =
        new DeviceStatus(
            DeviceStatus.Health.UNHEALTHY,
            "hot",
            List.of(
                new DeviceStatus.Condition(
                    "a.io/Attached", "True", "Done", null, Instant.parse("2026-03-01T12:00:00Z"))),
            "{\"a\":[\"x\"],\"b\":1}",
            new DeviceStatus.Network(
                "net1", List.of("192.0.2.5/24", "2001:db8::5/64"), "ea:9f:00:00:00:01"));

    assertThat(DriverReader.report(Bodies.bytes(body)))
        .isEqualTo(
            new DriverReader.Sent(
                new Report(
                    Report.State.ENFORCED,
                    2L,
                    Map.of("memory", Quantity.parse("10Gi")),
                    true,
                    true,
                    "Busy: try later",
                    status),
                "node-a"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {} => state => is required, and must be Allocated, Enforced, Failed or Removed
      {state: Released} => state => "Released" must be
      {state: Failed, retriable: true} => retriable => unknown field "retriable"
      {state: Enforced, generation: -1} => generation => -1 must be from 0 up
      {state: Enforced, limits: {memory: 10GB}} => limits[memory] => "10GB"
      {state: Enforced, healthMessage: hot} => healthMessage => "hot" needs health
      {state: Enforced, data: [1]} => data => must be an object
      {state: Enforced, networkData: {ips: [192.0.2.5]}} => networkData.ips[0] => "192.0.2.5" must be an address with its prefix length
      {state: Enforced, conditions: [{type: a, status: 'True'}, {type: a, status: 'False'}]} => conditions[1].type => "a" is the name of an earlier condition
      """)
  void refusesABadReportByField(String body, String field, String detail) {
    Bodies.assertOneError(() -> DriverReader.report(Bodies.bytes(body)), field, detail);
  }

  @Test
  void boundsWhatAReportCanPutInTheLog() {
    Bodies.assertOneError(
        () ->
            DriverReader.report(Bodies.bytes("{state: Failed, message: " + "é".repeat(513) + "}")),
        "message",
        "\"é");
    Bodies.assertOneError(
        () ->
            DriverReader.report(
                Bodies.bytes(
                    "{state: Failed, conditions: ["
                        + Bodies.joined(9, "{type: a#, status: Unknown}")
                        + "]}")),
        "conditions",
        "has 9 entries; the limit is 8");
  }

  @Test
  void aHeartbeatMayBeEmptyAndItsLeaseIsAtLeastASecond() {
    assertThat(DriverReader.heartbeat("a", new byte[0]))
        .isEqualTo(new NodeCommand.Heartbeat("a", null, null));
    Bodies.assertOneError(
        () -> DriverReader.heartbeat("a", Bodies.bytes("{leaseSeconds: 0}")),
        "leaseSeconds",
        "0 must be from 1 to 86400");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {} => requests => is required
      {requests: {gpu: {}}} => requests[gpu] => must name a capacity
      {requests: {GPU: {memory: 1}}} => requests[GPU] => "GPU" must be a DNS label
      {requests: {gpu: {memory: -1Gi}}} => requests[gpu][memory] => "-1Gi" must not be negative
      {requests: {gpu: {memory: null}}} => requests[gpu][memory] => is required
      """)
  void refusesABadResizeByField(String body, String field, String detail) {
    Bodies.assertOneError(() -> ChangeReader.sizes(Bodies.bytes(body), true), field, detail);
  }
}
