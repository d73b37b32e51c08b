package dev.shareledger.projection.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.shareledger.ledger.tree.Hash;
import dev.shareledger.projection.jobs.Jobs;
import dev.shareledger.web.http.Bodies;
import dev.shareledger.web.http.Query;
import dev.shareledger.web.http.Remarks;
import dev.shareledger.web.http.Replies;
import dev.shareledger.web.problem.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayInputStream;
import java.net.URLEncoder;
import java.util.List;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A request that starts or cancels a job: its parameters, its caller's remarks and its key. */
record JobRequest(Query query, Jobs.Call call) {
  private static final Bodies BODIES = new Bodies(1024, 0);

  /** The route's own parameters may be in the query or in the body. */
  static JobRequest of(HttpServletRequest request, String... own) {
    for (String unhonoured : List.of("If-Match", "If-None-Match", "If-Unmodified-Since")) {
      if (request.getHeader(unhonoured) != null) {
        throw Problem.invalid(unhonoured, "is not supported on jobs");
      }
    }
    Query query =
        new Query(
            requireNonNullElse(request.getQueryString(), "") + bodyAsQuery(request, List.of(own)),
            Query.names(Remarks.PARAMETERS, own));
    Remarks remarks = Remarks.of(request, query);
    Hash hash = Hash.of(request.getRequestURI().getBytes(UTF_8), Replies.json(query.all()));
    return new JobRequest(
        query, new Jobs.Call(remarks.who(), remarks.keyHash(), hash, remarks.dryRun()));
  }

  private static String bodyAsQuery(HttpServletRequest request, List<String> known) {
    Node body;
    try (Bodies.Body bytes = BODIES.read(request)) {
      // Nodes keep each value as it was typed: 010 is not eight, and "no" is a name.
      body =
          new Yaml(new SafeConstructor(new LoaderOptions()))
              .compose(new UnicodeReader(new ByteArrayInputStream(bytes.bytes())));
    } catch (YAMLException e) {
      throw Problem.unreadable("The body is neither JSON nor YAML.");
    }
    if (body == null) {
      return "";
    }
    if (!(body instanceof MappingNode fields)) {
      throw Problem.invalid("body", "must be an object, or empty");
    }
    StringBuilder query = new StringBuilder();
    for (NodeTuple field : fields.getValue()) {
      String name = field.getKeyNode() instanceof ScalarNode key ? key.getValue() : "body";
      if (!known.contains(name)) {
        throw Problem.invalid(
            name,
            "is not a field of this body, which takes "
                + (known.isEmpty() ? "none" : String.join(", ", known)));
      }
      if (!(field.getValueNode() instanceof ScalarNode value)) {
        throw Problem.invalid(name, "must be a single value");
      }
      if (!value.getTag().equals(Tag.NULL)) {
        query
            .append('&')
            .append(name)
            .append('=')
            .append(URLEncoder.encode(value.getValue(), UTF_8));
      }
    }
    return query.toString();
  }
}
