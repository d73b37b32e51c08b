package dev.shareledger.projection.views;

import dev.shareledger.ledger.format.RecordedEvent;
import java.util.HashSet;
import java.util.Set;

/**
 * The findings of every kind. They read the other tables as those stood before the batch, so they
 * are written first. A batch of ordinary grants and releases costs one lookup, for findings that it
 * may end.
 */
final class Findings implements Table {
  private final DeviceFindings devices = new DeviceFindings();
  private final LifeFindings lives = new LifeFindings();
  private final NodeFindings nodes = new NodeFindings();

  @Override
  public void add(RecordedEvent recorded) {
    devices.add(recorded);
    lives.add(recorded);
    nodes.add(recorded);
  }

  @Override
  public void write(ViewWriter view) {
    Set<String> places = devices.places();
    places.addAll(lives.places());
    Set<String> nodePlaces = nodes.places();
    places.addAll(nodePlaces);
    Set<String> ofNodes = new HashSet<>();
    Set<String> ofDevices = new HashSet<>();
    Set<String> ofLives = new HashSet<>();
    OpenFindings.find(
        view,
        places,
        (place, kind) ->
            (DeviceFindings.KINDS.contains(kind)
                    ? ofDevices
                    : nodePlaces.contains(place) ? ofNodes : ofLives)
                .add(place));
    devices.write(view, ofDevices);
    lives.write(view, ofLives);
    nodes.write(view, ofNodes);
  }
}
