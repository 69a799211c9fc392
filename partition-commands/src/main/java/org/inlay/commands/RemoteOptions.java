package org.inlay.commands;

import java.util.LinkedHashMap;
import java.util.Map;
import org.inlay.core.remote.S3Settings;
import picocli.CommandLine.Option;

/** The {@code --param} option, which gives S3 settings to the commands that open no store. */
public final class RemoteOptions {
  @Option(
      names = "--param",
      paramLabel = "KEY=VALUE",
      description = "An s3_ parameter of the store, such as s3_auth=chain.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  public Map<String, String> parameters() {
    if (!S3Settings.KEYS.containsAll(parameters.keySet())) {
      throw new IllegalArgumentException("--param takes " + String.join(", ", S3Settings.KEYS));
    }
    return parameters;
  }
}
