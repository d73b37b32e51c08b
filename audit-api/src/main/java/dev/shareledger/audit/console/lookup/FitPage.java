package dev.shareledger.audit.console.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shareledger.audit.console.page.Api;
import dev.shareledger.audit.console.page.Doc;
import dev.shareledger.audit.console.page.Page;
import dev.shareledger.audit.console.page.View;
import dev.shareledger.audit.console.page.Visit;
import dev.shareledger.ledger.format.LedgerJson;
import dev.shareledger.manifests.ManifestException;
import dev.shareledger.manifests.document.YamlItems;
import dev.shareledger.web.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;

/**
 * Tries a claim or a pod as a dry run. The manifest goes into the address, so that it can be
 * shared.
 */
@Component
public final class FitPage implements Page {
  private static final int MAX_IN_ADDRESS = 6_000;
  private static final int MAX_BYTES = 1 << 20;
  private static final String EXAMPLE =
      """
      apiVersion: resource.k8s.io/v1
      kind: ResourceClaim
      metadata:
        name: trial
      spec:
        devices:
          requests:
          - name: gpu
            exactly:
              deviceClassName: gpu
              capacity:
                requests:
                  memory: 20Gi
      """;

  /** The answer is absent until something has been tried. */
  public record Model(String manifest, String tenant, Optional<Api.Answer> answer) {
    /** The claims or the pod, as they would be. */
    public List<Doc> objects() {
      return answer
          .filter(given -> !given.failed())
          .map(Api.Answer::doc)
          .map(doc -> doc.has("items") ? doc.items() : List.of(doc))
          .orElse(List.of());
    }
  }

  @Override
  public String name() {
    return "fit";
  }

  @Override
  public Set<String> parameters() {
    return Set.of("tenant", "m");
  }

  @Override
  public View show(Visit visit) {
    return visit.param("m").isEmpty()
        ? View.of("fit", new Model(EXAMPLE, visit.param("tenant"), Optional.empty()))
        : attempt(visit, unpack(visit.param("m")), visit.param("tenant"));
  }

  @Override
  public View submit(Visit visit, Map<String, String> form) {
    String manifest = form.getOrDefault("manifest", "").replace("\r\n", "\n");
    String tenant = form.getOrDefault("tenant", "");
    String packed = pack(manifest);
    return packed.length() > MAX_IN_ADDRESS
        ? attempt(visit, manifest, tenant)
        : new View.Redirect(visit.page("fit").with("tenant", tenant).with("m", packed).url());
  }

  private static View attempt(Visit visit, String manifest, String tenant) {
    List<Doc> objects = objectsIn(manifest);
    String namespace =
        Stream.concat(
                objects.stream().map(object -> object.text("metadata.namespace")),
                Stream.of(tenant))
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElse("default");
    String route =
        objects.stream().anyMatch(object -> object.text("kind").equals("Pod")) ? "pods" : "claims";
    return View.of(
        "fit",
        new Model(
            manifest,
            tenant,
            Optional.of(
                visit
                    .api()
                    .send(
                        "POST",
                        visit.commands("namespaces", namespace, route).with("dryRun", true),
                        manifest,
                        Map.of())
                    .answer())));
  }

  private static List<Doc> objectsIn(String manifest) {
    List<Doc> objects = new ArrayList<>();
    try {
      YamlItems.read(
          new StringReader(manifest),
          (json, kind, version, line) -> objects.add(new Doc(LedgerJson.MAPPER.readTree(json))));
      return objects;
    } catch (ManifestException | JacksonException | IOException e) {
      // The route will say what is wrong with it.
      return objects;
    }
  }

  private static String pack(String manifest) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      out.write(manifest.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
  }

  private static String unpack(String packed) {
    try (InputStream in =
        new InflaterInputStream(new ByteArrayInputStream(Base64.getUrlDecoder().decode(packed)))) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw Problem.tooLarge("The manifest is larger than 1 MiB.");
      }
      return new String(bytes, UTF_8);
    } catch (IOException | IllegalArgumentException e) {
      throw Problem.invalid("m", "is not a whole manifest; the address may have been cut short");
    }
  }
}
