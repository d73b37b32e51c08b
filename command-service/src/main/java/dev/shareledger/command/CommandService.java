package dev.shareledger.command;

import dev.shareledger.command.actions.ActionRecorder;
import dev.shareledger.command.forward.Forwarder;
import dev.shareledger.command.recovery.Gate;
import dev.shareledger.command.recovery.Recoveries;
import dev.shareledger.command.recovery.RecoveryRoutes;
import dev.shareledger.command.relay.Relay;
import dev.shareledger.command.rest.ApplyRoutes;
import dev.shareledger.command.rest.AssignmentRoutes;
import dev.shareledger.command.rest.ChangeRoutes;
import dev.shareledger.command.rest.ClaimRoutes;
import dev.shareledger.command.rest.ClusterRoutes;
import dev.shareledger.command.rest.DriverRoutes;
import dev.shareledger.command.rest.FeedRoutes;
import dev.shareledger.command.rest.FleetRoutes;
import dev.shareledger.command.rest.FreezeRoutes;
import dev.shareledger.command.rest.InventoryRoutes;
import dev.shareledger.command.rest.NamespacedRoutes;
import dev.shareledger.command.rest.NominationRoutes;
import dev.shareledger.command.rest.PodResizeRoutes;
import dev.shareledger.command.rest.PodRoutes;
import dev.shareledger.command.rest.ReclaimRoutes;
import dev.shareledger.command.rest.RolloutRoutes;
import dev.shareledger.command.rest.StatusRoutes;
import dev.shareledger.command.rest.VolumeRoutes;
import dev.shareledger.command.witness.Seals;
import dev.shareledger.command.witness.Witness;
import dev.shareledger.command.writer.BudgetSettings;
import dev.shareledger.command.writer.Durability;
import dev.shareledger.command.writer.LedgerSettings;
import dev.shareledger.command.writer.WriterStorage;
import dev.shareledger.command.writer.Writers;
import dev.shareledger.manifests.ManifestReader;
import dev.shareledger.manifests.cel.CelSelectors;
import dev.shareledger.store.ServiceRole;
import dev.shareledger.store.kafka.EventTopic;
import dev.shareledger.store.log.Replicas;
import dev.shareledger.web.Databases;
import dev.shareledger.web.Services;
import dev.shareledger.web.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Wires the writers, the relay and their routes. */
@Configuration(proxyBeanMethods = false)
@Import({
  ClusterRoutes.class,
  StatusRoutes.class,
  ApplyRoutes.class,
  InventoryRoutes.class,
  NamespacedRoutes.class,
  ChangeRoutes.class,
  DriverRoutes.class,
  AssignmentRoutes.class,
  ReclaimRoutes.class,
  FleetRoutes.class,
  ClaimRoutes.class,
  PodRoutes.class,
  PodResizeRoutes.class,
  RolloutRoutes.class,
  NominationRoutes.class,
  VolumeRoutes.class,
  FreezeRoutes.class,
  FeedRoutes.class,
  RecoveryRoutes.class
})
public class CommandService {
  private static final int CONNECTIONS = 16;
  // A plan that was made while a table was empty would go on scanning it once it is large.
  // A session's own setting holds whatever the server's is changed to later.
  private static final String SESSION =
      """
      set enable_seqscan = off;
      set plan_cache_mode = force_generic_plan;
      select set_config('synchronous_commit',
        case current_setting('synchronous_commit') when 'remote_apply' then 'remote_apply' else 'on' end, false)
      """;

  public static void main(String[] arguments) {
    Services.run(CommandService.class, arguments);
  }

  @Bean
  WriterStorage writerStorage(Settings settings, Databases databases) {
    LedgerSettings ledger = settings.bind("ledger", LedgerSettings.class);
    DataSource database = databases.open(ServiceRole.COMMAND, CONNECTIONS, SESSION);
    Durability.of(database).require();
    return WriterStorage.open(database, ledger, settings.replica());
  }

  @Bean
  Seals seals(Settings settings, WriterStorage storage) {
    return new Seals(settings.bind("kafka", EventTopic.class), storage.secrets());
  }

  @Bean
  Witness witness(Seals seals) {
    return new Witness(seals);
  }

  @Bean
  Recoveries recoveries(WriterStorage storage, Seals seals, Witness witness, MeterRegistry meters) {
    return new Recoveries(storage, seals, witness, meters);
  }

  @Bean
  Relay relay(
      WriterStorage storage,
      Seals seals,
      Witness witness,
      Recoveries recoveries,
      MeterRegistry meters) {
    return Relay.start(storage, seals, witness, recoveries::doubt, meters);
  }

  @Bean
  CelSelectors selectors() {
    return new CelSelectors();
  }

  @Bean
  ManifestReader manifestReader(CelSelectors selectors) {
    return new ManifestReader(selectors);
  }

  @Bean
  Writers writers(
      Settings settings,
      WriterStorage storage,
      CelSelectors selectors,
      Recoveries recoveries,
      Relay relay,
      Optional<Clock> clock,
      MeterRegistry meters) {
    return new Writers(
        storage,
        selectors,
        new Gate(recoveries, relay),
        clock.orElse(Clock.systemUTC()),
        settings.bind("budget", BudgetSettings.class),
        meters);
  }

  @Bean
  Forwarder forwarder(
      Settings settings, WriterStorage storage, Writers writers, MeterRegistry meters) {
    return new Forwarder(
        new Replicas(storage.database(), storage.secrets(), settings.replica()),
        settings.advertised(),
        writers::owns,
        meters);
  }

  /** After sign-in, so that a stranger cannot make one replica call another. */
  @Bean
  FilterRegistrationBean<Forwarder> forwarding(Forwarder forwarder) {
    FilterRegistrationBean<Forwarder> registration = new FilterRegistrationBean<>(forwarder);
    registration.setOrder(3);
    return registration;
  }

  @Bean
  ActionRecorder actionRecorder(WriterStorage storage, Writers writers) {
    return new ActionRecorder(storage, writers);
  }
}
