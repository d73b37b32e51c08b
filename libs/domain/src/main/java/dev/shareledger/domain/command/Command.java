package dev.shareledger.domain.command;

import dev.shareledger.domain.claim.ClaimDraft;
import dev.shareledger.domain.event.OperatorActed;
import dev.shareledger.domain.inventory.Kind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something asked of one cluster. Its input has been parsed and validated on its own already. */
public sealed interface Command
    permits Command.CreateCluster,
        Command.ApplyObjects,
        Command.DeleteObject,
        Command.AllocateClaim,
        Command.AllocateFromTemplate,
        Command.AllocateClaims,
        Command.ReleaseClaim,
        Command.ReleaseClaims,
        Command.ServeQueue,
        Command.DropClaim,
        Command.SetFreeze,
        Command.RecordAction,
        ShareCommand,
        NodeCommand,
        PodCommand,
        VolumeCommand,
        MirrorCommand {
  /**
   * Creates the cluster unless it exists.
   *
   * @param settings all of them; null leaves them as they are
   * @param mode null for the one that it has, or else an authority
   */
  record CreateCluster(
      Precondition precondition, @Nullable Map<String, String> settings, @Nullable String mode)
      implements Command {
    public CreateCluster(Precondition precondition, @Nullable Map<String, String> settings) {
      this(precondition, settings, null);
    }

    public CreateCluster(Precondition precondition) {
      this(precondition, null);
    }
  }

  /**
   * Creates or replaces objects, then claims, then pods, all or none. A precondition binds each of
   * them.
   */
  record ApplyObjects(
      List<Manifest> manifests,
      List<ClaimManifest> claims,
      List<PodManifest> pods,
      Precondition precondition)
      implements Command {
    public ApplyObjects(
        List<Manifest> manifests, List<ClaimManifest> claims, Precondition precondition) {
      this(manifests, claims, List.of(), precondition);
    }

    public ApplyObjects {
      pods = List.copyOf(pods);
      manifests = List.copyOf(manifests);
      claims = List.copyOf(claims);
    }

    public ApplyObjects(List<Manifest> manifests, Precondition precondition) {
      this(manifests, List.of(), precondition);
    }
  }

  /**
   * Deletes an applied object.
   *
   * @param name {@code <namespace>/<name>} for a kind that has namespaces
   */
  record DeleteObject(Kind kind, String name, Precondition precondition) implements Command {}

  /** Allocates a claim now, or queues it. */
  record AllocateClaim(ClaimDraft claim, Precondition precondition, Terms terms)
      implements Command {
    public AllocateClaim(ClaimDraft claim, @Nullable String node, Precondition precondition) {
      this(claim, precondition, Terms.now(node));
    }
  }

  /**
   * Makes a claim from an applied template of its namespace, and goes on as {@link AllocateClaim}.
   */
  record AllocateFromTemplate(
      String namespace,
      String name,
      String template,
      Precondition precondition,
      Terms terms,
      @Nullable Long ttlSeconds)
      implements Command {
    public AllocateFromTemplate(
        String namespace, String name, String template, Precondition precondition, Terms terms) {
      this(namespace, name, template, precondition, terms, null);
    }
  }

  /**
   * Allocates claims of one namespace and of different names now, all or none.
   *
   * @param node the only node to try, if any
   * @param sameNode whether all must be on one node, as a pod's are
   */
  record AllocateClaims(
      List<ClaimDraft> claims, @Nullable String node, boolean sameNode, int priority)
      implements Command {
    public static final int MAX = 1024;

    /** The most claims that can be searched for together, with a node or {@code sameNode}. */
    public static final int MAX_ON_ONE_NODE = 32;

    public AllocateClaims {
      claims = List.copyOf(claims);
    }
  }

  /** Ends a claim. Its shares are free once no driver can hold them. */
  record ReleaseClaim(String namespace, String name, Precondition precondition)
      implements Command {}

  /** Ends claims of different names, all or none. */
  record ReleaseClaims(List<ReleaseClaim> claims) implements Command {
    public ReleaseClaims {
      claims = List.copyOf(claims);
    }
  }

  /**
   * The ledger's own: ends the waits that have expired, and grants the waiting claims that fit.
   *
   * @param nodes the only ones where room can have appeared since the last time; null for any
   * @param deferred the position of a waiting claim that is to be tried on every node, since an
   *     earlier try ran out of steps
   */
  record ServeQueue(@Nullable Set<String> nodes, Review review, @Nullable Long deferred)
      implements Command {
    /**
     * Which claims' earmarks are looked at, besides those whose time is up. Each includes those
     * before it.
     */
    public enum Review {
      NONE,
      /** Claims that are due one, and have none. */
      MISSING,
      /** Also those on the given nodes, whose devices may have changed. */
      ALL
    }
  }

  /** The ledger's own: gives up a waiting claim whose grant is too large to record. */
  record DropClaim(String namespace, String name) implements Command {}

  /** Stops new grants or lets them go on, in one namespace or for null in the whole cluster. */
  record SetFreeze(@Nullable String namespace, boolean frozen, Precondition precondition)
      implements Command {}

  /** Puts on record what an operator has done elsewhere. */
  record RecordAction(OperatorActed action) implements Command {}
}
