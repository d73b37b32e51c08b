package dev.shareledger.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.command.ClaimManifest;
import dev.shareledger.domain.inventory.InventoryObject;
import dev.shareledger.domain.value.FieldError;
import dev.shareledger.manifests.ManifestException.Fault;
import dev.shareledger.manifests.cel.CelSelectors;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Valid bodies in YAML's flow style, into which a test puts the fields that it is about. */
public final class Bodies {
  public static final ManifestReader READER = new ManifestReader(new CelSelectors());

  private Bodies() {}

  /** An object with the usual fields, except where others replace them. */
  public static String overriding(String usual, String fields) {
    return "{<<: {" + usual + "}, " + fields + "}";
  }

  public static String node(String fields) {
    return overriding("apiVersion: v1, kind: Node, metadata: {name: node-a}", fields);
  }

  public static String deviceClass(String spec) {
    return dra("v1", "DeviceClass", "spec: {" + spec + "}");
  }

  public static String slice(String version, String spec) {
    String usual =
        "driver: gpu.example.com, nodeName: node-a, pool: {name: p, resourceSliceCount: 1}";
    return dra(version, "ResourceSlice", "spec: " + overriding(usual, spec));
  }

  public static String sliceWithDevice(String version, String fields) {
    String body = version.equals("v1beta1") ? "basic: {" + fields + "}" : fields;
    return slice(version, "devices: [{name: gpu-0, " + body + "}]");
  }

  public static String claim(String fields) {
    return dra("v1", "ResourceClaim", fields);
  }

  public static String claimWithDevices(String fields) {
    String usual = "requests: [{name: gpu, exactly: {deviceClassName: gpus}}]";
    return claim("spec: {devices: " + overriding(usual, fields) + "}");
  }

  public static String claimWithRequest(String version, String fields) {
    String request =
        version.equals("v1beta1")
            ? overriding("name: gpu, deviceClassName: gpus", fields)
            : "{name: gpu, exactly: " + overriding("deviceClassName: gpus", fields) + "}";
    return dra(version, "ResourceClaim", "spec: {devices: {requests: [" + request + "]}}");
  }

  public static String template(String fields) {
    return overriding("<<: " + dra("v1", "ResourceClaimTemplate", "spec: {spec: {}}"), fields);
  }

  public static String taintRule(String version, String spec) {
    return dra(
        version, "DeviceTaintRule", "spec: " + overriding("taint: {key: a, effect: None}", spec));
  }

  public static String annotatedClass(String annotations) {
    return dra("v1", "DeviceClass", "metadata: {name: a, annotations: {" + annotations + "}}");
  }

  public static String sliceWithTerm(String fields) {
    return slice("v1", "nodeName: null, nodeSelector: {nodeSelectorTerms: [{" + fields + "}]}");
  }

  /**
   * A claim for "gpu" and "nic/fast". In its allocation, $R stands for the fields of a valid result
   * and $ID for a UUID.
   */
  public static String allocatedClaim(String allocation) {
    String requests =
        "{name: gpu, exactly: {deviceClassName: c}},"
            + " {name: nic, firstAvailable: [{name: fast, deviceClassName: c}]}";
    String fields =
        allocation
            .replace("$R", "<<: {request: gpu, driver: d.io, pool: p, device: gpu-0}")
            .replace("$ID", "00000000-0000-4000-8000-00000000000a");
    return claim(
        "spec: {devices: {requests: [" + requests + "]}}, status: {allocation: {" + fields + "}}");
  }

  public static ClaimManifest applyClaim(String body) {
    return READER.readObjects(bytes(body)).get(0).claim();
  }

  private static String dra(String version, String kind, String fields) {
    return overriding(
        "apiVersion: resource.k8s.io/" + version + ", kind: " + kind + ", metadata: {name: a}",
        fields);
  }

  /** Copies of an item between commas, each with its number in place of {@code #}. */
  public static String joined(int count, String item) {
    return IntStream.range(0, count)
        .mapToObj(i -> item.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(", "));
  }

  public static byte[] bytes(String body) {
    return body.getBytes(UTF_8);
  }

  public static InventoryObject read(String body) {
    return read(bytes(body));
  }

  public static InventoryObject read(byte[] body) {
    List<Entry> entries = READER.readObjects(body);
    assertThat(entries).hasSize(1);
    return entries.get(0).manifest().object();
  }

  public static ClaimDraft readClaim(String body) {
    return readClaims(body).claims().get(0);
  }

  public static ClaimBody readClaims(String body) {
    return READER.readClaims(bytes(body), "ml", () -> "0123456789abcdef");
  }

  public static ManifestException refusal(Runnable reading) {
    ManifestException refusal = catchThrowableOfType(ManifestException.class, reading::run);
    assertThat(refusal).as("the refusal").isNotNull();
    return refusal;
  }

  public static void assertOneError(Runnable reading, String field, String detailStart) {
    ManifestException refusal = refusal(reading);
    assertThat(refusal.fault()).as(refusal.getMessage()).isEqualTo(Fault.INVALID);
    assertThat(refusal.errors()).extracting(FieldError::field).containsExactly(field);
    assertThat(refusal.errors().get(0).detail()).startsWith(detailStart);
  }
}
