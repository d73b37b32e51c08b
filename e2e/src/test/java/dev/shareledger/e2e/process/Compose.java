package dev.shareledger.e2e.process;

import dev.shareledger.e2e.support.Installed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Docker Compose reading the project's file, for which it needs no Docker engine. */
final class Compose {
  static final Path CHECKOUT = Path.of(System.getProperty("project.root"));

  private final Path folder;
  private final List<String> program;

  /** Writes a {@code .env} into the folder, as the manual says to. */
  Compose(Path folder) throws IOException {
    this.folder = folder;
    this.program = findProgram();
    Child.run(folder, Map.of(), CHECKOUT.resolve("deploy/new-env").toString(), ".env").success();
  }

  private List<String> findProgram() throws IOException {
    Optional<Path> docker = Installed.find("docker");
    if (docker.isPresent()
        && Child.run(folder, Map.of(), "docker", "compose", "version").exitStatus() == 0) {
      return List.of("docker", "compose");
    }
    String alone = Installed.program("docker-compose").toString();
    if (Child.run(folder, Map.of(), alone, "version", "--short").output().startsWith("1.")) {
      throw Installed.missing("Docker Compose 2");
    }
    return List.of(alone);
  }

  Path envFile() {
    return folder.resolve(".env");
  }

  Child config() throws IOException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of("--file", CHECKOUT.resolve("docker-compose.yml").toString()));
    command.addAll(List.of("--env-file", envFile().toString()));
    command.addAll(List.of("config", "--format", "json", "--output", "config.json"));
    return Child.run(folder, Map.of(), command.toArray(String[]::new));
  }

  /** The services by name, with every variable filled in. */
  JsonNode services() throws IOException {
    config().success();
    return JsonMapper.shared().readTree(folder.resolve("config.json")).get("services");
  }
}
