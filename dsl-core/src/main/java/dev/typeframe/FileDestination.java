package dev.typeframe;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.engine.FileSettings;
import dev.typeframe.internal.engine.FileTarget;
import dev.typeframe.internal.engine.Write;
import dev.typeframe.internal.frame.Relation;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A file or folder, as a destination. */
record FileDestination(URI location, FileSettings settings) implements Destination {
  FileDestination {
    // The message leaves the location out, and so that no later one shows a secret, none gets in.
    String authority = Objects.toString(location.getAuthority(), "");
    if (authority.matches(".*:.*@.*")
        || location.getQuery() != null
        || location.getFragment() != null) {
      throw new PlanException(
          "A location to write has no password, query or fragment; put credentials in Flink's configuration.");
    }
    if (!location.isAbsolute() || location.isOpaque()) {
      throw new PlanException(
          "A location to write has a scheme and a path from the root, as s3://bucket/orders has.");
    }
  }

  @Override
  public Write plan(Relation rows, Map<String, String> formats) {
    Map<String, String> all = new HashMap<>(formats);
    all.putAll(settings.formats);
    return rows.results().into(new FileTarget(location, settings.with(copy -> copy.formats = all)));
  }

  @Override
  public String toString() {
    return new FileTarget(location, settings).describe();
  }
}
