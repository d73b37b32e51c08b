package dev.shareledger.audit.console.page;

import dev.shareledger.web.auth.Caller;
import dev.shareledger.web.auth.Permission;
import dev.shareledger.web.problem.Problem;
import java.util.List;

/**
 * One user's request for one page of one cluster.
 *
 * @param here the page's own address, with what was asked of it
 * @param csrf what a form must send back
 * @param clusters some of those that the user may look at
 */
public record Visit(
    Caller caller, Api api, Cluster cluster, Link here, String csrf, List<String> clusters) {
  /** What a cluster's first event says of it. */
  public record Cluster(String name, boolean mirror, boolean simulated) {}

  /** A parameter, or the empty text. */
  public String param(String name) {
    return here.query().getOrDefault(name, "");
  }

  public String required(String name) {
    if (param(name).isEmpty()) {
      throw Problem.invalid(name, "is missing from the address");
    }
    return param(name);
  }

  /** The first choice is the default. */
  public String choice(String name, String... choices) {
    if (!param(name).isEmpty() && !List.of(choices).contains(param(name))) {
      throw Problem.invalid(
          name, Problem.quoted(param(name)) + " is not one of " + String.join(", ", choices));
    }
    return param(name).isEmpty() ? choices[0] : param(name);
  }

  /** Adds some of this page's parameters to a link. */
  public Link carry(Link link, String... names) {
    Link longer = link;
    for (String name : names) {
      longer = longer.with(name, param(name));
    }
    return longer;
  }

  public boolean seesAll() {
    return caller.namespaces(Permission.AUDIT, cluster.name()).isAll();
  }

  public boolean audits() {
    return !caller.namespaces(Permission.AUDIT, cluster.name()).isEmpty();
  }

  /** Only decides which buttons are shown. The route decides what is done. */
  public boolean may(Permission permission) {
    return !caller.namespaces(permission, cluster.name()).isEmpty();
  }

  public Link audit(String... segments) {
    return Link.to("/v1/audit/clusters").then(cluster.name()).then(segments);
  }

  public Link commands(String... segments) {
    return Link.to("/v1/clusters").then(cluster.name()).then(segments);
  }

  public Link ops(String... segments) {
    return Link.to("/v1/ops/clusters").then(cluster.name()).then(segments);
  }

  public Api.Call get(Link route) {
    return api.get(route);
  }

  public Link page(String name) {
    return Link.to("/console").then(cluster.name(), name);
  }

  public String tenant(String name) {
    return page("tenant").with("name", name).url();
  }

  public String node(String name) {
    return page("node").with("name", name).url();
  }

  public String share(String id) {
    return page("share").with("id", id).url();
  }

  public String claim(String tenant, String name) {
    return page("claim").with("tenant", tenant).with("name", name).url();
  }

  public String pod(String tenant, String name) {
    return page("pod").with("tenant", tenant).with("name", name).url();
  }

  /** Of anything that names a pool and a device. */
  public String device(Doc place) {
    return page("device").with("pool", place.text("pool")).with("name", place.text("device")).url();
  }
}
