package dev.shareledger.cli.verify;

import static java.util.Objects.requireNonNull;

import dev.shareledger.cli.audit.Moments;
import dev.shareledger.cli.json.Json;
import dev.shareledger.cli.output.Cells;
import dev.shareledger.cli.output.Format;
import dev.shareledger.cli.output.OutputOptions;
import dev.shareledger.cli.shell.Exit;
import dev.shareledger.cli.shell.Failure;
import dev.shareledger.cli.shell.Terminal;
import dev.shareledger.cli.shell.Verb;
import dev.shareledger.domain.claim.Share;
import dev.shareledger.domain.device.Device;
import dev.shareledger.domain.event.ObjectApplied;
import dev.shareledger.domain.inventory.ResourceSlice;
import dev.shareledger.domain.value.Stamp;
import dev.shareledger.ledger.format.Envelope;
import dev.shareledger.ledger.format.RecordedEvent;
import dev.shareledger.ledger.verify.Fault;
import dev.shareledger.ledger.verify.Holding;
import dev.shareledger.ledger.verify.Line;
import dev.shareledger.ledger.verify.Moment;
import dev.shareledger.ledger.verify.Replay;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Replays an export on this machine, and prints the state at a moment or the holders over a window.
 */
@Command(
    name = "replay",
    description = "Replay an export offline: the state at a moment, or who held a device.")
public final class ReplayCommand extends Verb {
  private static final int MAX_GAPS_NAMED = 10;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      required = true,
      description = "The export. - is standard input.")
  @Nullable Path export;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "The state at " + Moments.HELP)
  @Nullable Instant at;

  @Option(
      names = "--at-position",
      paramLabel = "N",
      description = "The state after this event (default: the last).")
  @Nullable Long atPosition;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "List the shares held at any time from this one on.")
  @Nullable Instant from;

  @Option(
      names = "--to",
      paramLabel = "TIME",
      converter = Moments.class,
      description = "List the shares held at any time up to this one.")
  @Nullable Instant to;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "Only this device, by name or UUID. Without a moment, all who ever held it.")
  @Nullable String device;

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node.")
  @Nullable String node;

  @Option(names = "--pool", paramLabel = "NAME", description = "Only this pool.")
  @Nullable String pool;

  @Mixin OutputOptions output = new OutputOptions();

  private boolean deviceKnown;

  public ReplayCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    requireOneQuestion();
    boolean window =
        from != null || to != null || (device != null && at == null && atPosition == null);
    Instant endTime = at != null ? at : to;
    Moment end =
        atPosition != null
            ? Moment.at(atPosition)
            : endTime != null ? Moment.at(endTime) : Moment.END;
    Moment start = !window ? end : from == null ? Moment.START : Moment.at(from);
    Replay replay = new Replay(start, end, this::isWanted);
    MirrorTrail trail =
        new MirrorTrail(start, end, (itsNode, resource) -> isWanted(itsNode, "", resource, null));
    new Inputs(terminal)
        .events(
            requireNonNull(export),
            "Replaying",
            Line::read,
            line -> {
              replay.add(line);
              trail.add(line);
              lookForDevice(line);
            });
    Replay.Result result = replay.result();
    Replay.State state = reached(result);
    List<Replay.DeviceState> devices = state.devices().stream().filter(this::isWanted).toList();
    ReplayView view = new ReplayView(result, window ? null : state, devices);
    show(view, trail, trail.gaps(window ? from : at, endTime));
    if (!window
        && (state.hasReserves()
            || devices.stream()
                .anyMatch(each -> !each.offered().device().consumesCounters().isEmpty()))) {
      terminal.note(
          "note: what is free here takes no account of classes' reserves or of shared counters");
    }
    warn(result, endTime);
    return Exit.OK;
  }

  private void show(ReplayView view, MirrorTrail trail, List<Json> gaps) {
    List<Json> plugins = trail.holdings();
    deviceKnown |= !plugins.isEmpty();
    if (output.format().isData()) {
      output
          .format()
          .print(
              terminal,
              view.toJson()
                  .with("plugins", plugins.isEmpty() ? null : plugins)
                  .with("gaps", gaps.isEmpty() ? null : gaps));
    } else {
      view.print(terminal, output);
      if (!plugins.isEmpty() && output.format() != Format.NAME) {
        trail.printHoldings(terminal);
      }
    }
    gaps.stream()
        .limit(MAX_GAPS_NAMED)
        .forEach(
            gap ->
                terminal.note(
                    "warning: the mirror may have missed changes from "
                        + Cells.time(gap.get("from"))
                        + (gap.get("to").isPresent() ? " to " + Cells.time(gap.get("to")) : " on")
                        + " ("
                        + gap.text("cause")
                        + ")"));
  }

  private void requireOneQuestion() {
    if (at != null && atPosition != null) {
      throw Failure.usage("give --at or --at-position, not both");
    }
    if ((at != null || atPosition != null) && (from != null || to != null)) {
      throw Failure.usage(
          "--at and --at-position name one moment, and do not go with --from or --to");
    }
    if (atPosition != null && atPosition < 0) {
      throw Failure.usage("--at-position is " + atPosition + ", but positions count from 0");
    }
    if (from != null && to != null && to.isBefore(from)) {
      throw Failure.usage("--to, " + to + ", is before --from, " + from);
    }
  }

  private boolean isWanted(Holding holding) {
    Share share = holding.share();
    return isWanted(holding.grant().node(), share.pool(), share.device(), share.deviceUuid());
  }

  private boolean isWanted(Replay.DeviceState state) {
    return isWanted(state.offered().slice(), state.offered().device());
  }

  /** A mistyped name must not pass for a device that nobody held. */
  private void lookForDevice(Line line) {
    RecordedEvent recorded = line.event();
    if (!deviceKnown
        && recorded != null
        && recorded.event() instanceof ObjectApplied<?> applied
        && applied.object() instanceof ResourceSlice slice) {
      deviceKnown = slice.devices().stream().anyMatch(offered -> isWanted(slice, offered));
    }
  }

  private boolean isWanted(ResourceSlice slice, Device offered) {
    return isWanted(
        slice.reachOf(offered).nodeName(),
        slice.pool().name(),
        offered.name(),
        offered.hardwareId());
  }

  private boolean isWanted(
      @Nullable String itsNode, String itsPool, String name, @Nullable String uuid) {
    return (node == null || node.equals(itsNode))
        && (pool == null || pool.equals(itsPool))
        && (device == null || device.equals(name) || device.equals(uuid));
  }

  private Replay.State reached(Replay.Result result) {
    Replay.State state = result.state();
    Envelope last = result.last();
    if (state == null) {
      Fault fault = requireNonNull(result.fault());
      if (output.format().isData()) {
        output.format().print(terminal, Json.object("fault", Report.toJson(fault)));
      }
      Failure failure = Failure.error("the export does not replay", fault.toString());
      throw fault.position() > 0
          ? failure.withDetail(
              "--at-position " + (fault.position() - 1) + " shows the state just before it.")
          : failure;
    }
    if (last == null) {
      throw Failure.error(export + " holds no events");
    }
    if (atPosition != null && atPosition > last.stamp().position()) {
      throw Failure.error(
          "--at-position is "
              + atPosition
              + ", but the export ends at position "
              + last.stamp().position());
    }
    return state;
  }

  private void warn(Replay.Result result, @Nullable Instant endTime) {
    Stamp last = requireNonNull(result.last()).stamp();
    if (!deviceKnown
        && result.holdings().isEmpty()
        && Stream.of(device, node, pool).anyMatch(Objects::nonNull)) {
      terminal.note(
          "warning: no slice in the export has such a device; check --device, --node and --pool");
    }
    if (result.fault() != null) {
      terminal.note(
          "warning: the export does not replay to its end, so later releases are not shown");
      terminal.note("  " + result.fault());
    } else if (Stream.of(from, endTime)
        .anyMatch(time -> time != null && time.isAfter(last.time()))) {
      terminal.note(
          "note: the export's last event is from "
              + last.time()
              + "; it knows nothing of any later one");
    }
  }
}
