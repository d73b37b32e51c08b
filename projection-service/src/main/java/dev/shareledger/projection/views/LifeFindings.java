package dev.shareledger.projection.views;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.device.DeviceId;
import dev.shareledger.domain.event.AnomalyChanged;
import dev.shareledger.domain.event.Event;
import dev.shareledger.domain.event.OrphanReported;
import dev.shareledger.domain.event.PodChanged;
import dev.shareledger.domain.event.ReclaimingSet;
import dev.shareledger.domain.event.ShareChanged;
import dev.shareledger.domain.event.ShareReleased;
import dev.shareledger.domain.event.VolumeEvent;
import dev.shareledger.domain.mirror.Anomaly;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.store.view.Finding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The findings that events declare: of shares, of pods, of volumes, of orphans, of halted
 * reclaiming and of a mirror's anomalies. A share's are kept at its device's place, so that a
 * release needs no lookup of its own to end them.
 */
final class LifeFindings {
  private static final String RECLAIMING = "reclaiming";

  /** After an event, of some kinds, a subject has these findings and no others. */
  private record Verdict(
      RecordedEvent event,
      String place,
      String subject,
      Set<Finding.Kind> kinds,
      List<Finding> found) {}

  private final List<Verdict> verdicts = new ArrayList<>();
  private final Set<String> places = new HashSet<>();
  private final Set<String> suspects = new HashSet<>();

  void add(RecordedEvent recorded) {
    Event event = recorded.event();
    if (event instanceof ShareReleased released) {
      for (ShareReleased.Freed share : released.shares()) {
        addShare(
            recorded,
            new DeviceId(share.driver(), share.pool(), share.device()),
            share.id(),
            List.of());
      }
    } else if (event instanceof ShareChanged changed) {
      for (ShareChanged.Change share : changed.shares()) {
        addShare(
            recorded,
            new DeviceId(share.driver(), share.pool(), share.device()),
            share.id(),
            new ShareCheck(changed, share).findings());
      }
    } else if (event instanceof PodChanged changed
        && changed.step() != PodChanged.Step.PLACED
        && changed.pod().berth() != null) {
      String subject = PodCheck.subjectOf(changed.pod());
      add(new Verdict(recorded, subject, subject, PodCheck.KINDS, PodCheck.findings(changed)));
    } else if (event instanceof VolumeEvent changed) {
      String subject = VolumeCheck.subjectOf(changed.limit());
      add(
          new Verdict(
              recorded, subject, subject, VolumeCheck.KINDS, VolumeCheck.findings(changed)));
    } else if (event instanceof OrphanReported orphan) {
      String subject = "orphan:" + requireNonNullElse(orphan.node(), "") + ":" + orphan.shareId();
      add(
          new Verdict(
              recorded,
              subject,
              subject,
              Set.of(Finding.Kind.ORPHAN),
              orphan.present() ? List.of(orphan(subject, orphan)) : List.of()));
    } else if (event instanceof AnomalyChanged changed) {
      addAnomaly(recorded, changed);
    } else if (event instanceof ReclaimingSet set) {
      add(
          new Verdict(
              recorded,
              RECLAIMING,
              RECLAIMING,
              Set.of(Finding.Kind.RECLAIMING_HALTED),
              set.halted() ? List.of(halt(set)) : List.of()));
    }
  }

  private void addAnomaly(RecordedEvent recorded, AnomalyChanged changed) {
    Anomaly anomaly = changed.anomaly();
    String subject = "anomaly:" + anomaly.object().kind() + ":" + anomaly.object().key();
    Finding.Kind kind = Finding.Kind.valueOf(anomaly.kind().name());
    Finding finding =
        new Finding(
            kind, subject, changed.tenant(), anomaly.detail(), anomaly.facts(), anomaly.since());
    add(
        new Verdict(
            recorded,
            subject,
            subject,
            Set.of(kind),
            changed.present() ? List.of(finding) : List.of()));
  }

  private void addShare(RecordedEvent event, DeviceId device, String id, List<Finding> found) {
    add(
        new Verdict(
            event, DeviceCheck.placeOf(device), ShareCheck.subjectOf(id), ShareCheck.KINDS, found));
  }

  private void add(Verdict verdict) {
    verdicts.add(verdict);
    places.add(verdict.place());
    if (!verdict.found().isEmpty()) {
      suspects.add(verdict.place());
    }
  }

  /** Where this batch may end a finding. */
  Set<String> places() {
    return places;
  }

  /** Takes those of the places that had a finding before the batch. */
  void write(ViewWriter view, Set<String> troubled) {
    List<String> stored = troubled.stream().filter(places::contains).toList();
    if (stored.isEmpty() && suspects.isEmpty()) {
      return;
    }
    suspects.addAll(stored);
    OpenFindings findings = new OpenFindings(view);
    findings.load(stored);
    for (Verdict verdict : verdicts) {
      if (suspects.contains(verdict.place())) {
        for (Finding.Kind kind : verdict.kinds()) {
          Optional<Finding> finding =
              verdict.found().stream().filter(each -> each.kind() == kind).findAny();
          findings.set(verdict.place(), kind, verdict.subject(), finding, verdict.event());
        }
      }
    }
    findings.write();
  }

  private static Finding orphan(String subject, OrphanReported orphan) {
    String node = orphan.node();
    Map<String, String> facts = new HashMap<>(Map.of("shareId", orphan.shareId()));
    facts.put(
        "blocker",
        "The driver has not reported Removed"
            + (node == null ? "." : ", nor has " + node + " been fenced."));
    if (node != null) {
      facts.put("node", node);
    }
    if (orphan.limits() != null) {
      facts.put("limits", ShareCheck.amounts(orphan.limits()));
    }
    String detail =
        "A driver"
            + (node == null ? "" : " on " + node)
            + " enforces share "
            + orphan.shareId()
            + ", which the ledger does not have.";
    return new Finding(Finding.Kind.ORPHAN, subject, null, detail, facts);
  }

  private static Finding halt(ReclaimingSet set) {
    String why =
        set.lostNodes() == 0
            ? "An operator halted it."
            : set.lostNodes() + " of " + set.watchedNodes() + " watched nodes were lost at once.";
    return new Finding(
        Finding.Kind.RECLAIMING_HALTED,
        RECLAIMING,
        null,
        "No share of a lost node is freed by self-stop. " + why,
        Map.of("blocker", "No operator has resumed reclaiming."));
  }
}
