package dev.shareledger.manifests.driver;

import static java.util.Objects.requireNonNullElse;

import dev.shareledger.domain.command.VolumeCommand;
import dev.shareledger.domain.volume.Attachment;
import dev.shareledger.manifests.document.Field;
import dev.shareledger.manifests.document.SmallBody;
import dev.shareledger.manifests.schema.Choices;
import dev.shareledger.manifests.schema.Metadata;
import dev.shareledger.manifests.schema.NameForm;
import dev.shareledger.manifests.schema.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads what drivers and operators send about volumes. */
public final class VolumeBodies {
  private static final int MAX_MESSAGE_LENGTH = 1_024;
  private static final int MAX_NODES = 1_000;
  private static final String FAILED = "Failed";

  private VolumeBodies() {}

  public static VolumeCommand limit(String node, String driver, byte[] body) {
    return SmallBody.read(
        body,
        Set.of("count", "sequence", "driverVersion", "error"),
        root -> {
          String error = Words.upTo(root.get("error"), MAX_MESSAGE_LENGTH);
          if (error != null) {
            Stream.of("count", "sequence")
                .map(root::get)
                .filter(Field::isPresent)
                .forEach(field -> field.rejectValue("cannot be given with error"));
            return new VolumeCommand.ReportUnreadable(node, driver, error);
          }
          return new VolumeCommand.ReportLimit(
              node,
              driver,
              requireNonNullElse(
                  root.get("count").requirePresent().integer(0, Integer.MAX_VALUE), 0L),
              requireNonNullElse(
                  root.get("sequence").requirePresent().integer(0, Long.MAX_VALUE), 0L),
              Words.version(root.get("driverVersion")));
        });
  }

  public static VolumeCommand attachment(String node, String driver, String volume, byte[] body) {
    return SmallBody.read(
        body,
        Set.of("state", "failure", "message"),
        root -> {
          boolean failed =
              FAILED.equals(Choices.required(root.get("state"), List.of("Attached", FAILED)));
          if (!failed && root.get("failure").isGiven()) {
            root.get("failure").rejectValue("needs the state " + FAILED);
          }
          return new VolumeCommand.ReportAttachment(
              node,
              driver,
              volume,
              failed
                  ? Choices.required(root.get("failure"), List.of(Attachment.Failure.values()))
                  : null,
              Words.upTo(root.get("message"), MAX_MESSAGE_LENGTH));
        });
  }

  public static VolumeCommand steering(VolumeCommand.SteerLimits.Verb verb, byte[] body) {
    return SmallBody.read(
        body,
        Set.of("nodes", "driver", "nodeSelector"),
        root -> {
          if (Stream.of("nodes", "driver", "nodeSelector").map(root::get).noneMatch(Field::isSet)) {
            root.reject("must have nodes, a driver or a nodeSelector");
          }
          return new VolumeCommand.SteerLimits(
              verb,
              root.get("nodes").nonEmptyItems(MAX_NODES).stream()
                  .map(NameForm.DNS_SUBDOMAIN::required)
                  .collect(Collectors.toSet()),
              NameForm.DRIVER.ifPresent(root.get("driver")),
              Metadata.labelMap(root.get("nodeSelector")));
        });
  }
}
