package dev.typeframe.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.message.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's model providers, by name. Many threads may share one. */
public final class Providers {
  private final Map<String, Provider> byName = new LinkedHashMap<>();
  private @Nullable String defaultName;

  /** Adds a provider, or replaces the one of that name. */
  public synchronized void set(String name, Provider provider) {
    if (name.isBlank()) {
      throw new PlanException("A model provider needs a name that is not blank.");
    }
    byName.put(name, provider);
  }

  public synchronized void setDefault(String name) {
    defaultName = choose(requireNonNull(name, "name")).getKey();
  }

  /** In the order in which they were first set. */
  public synchronized List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** Returns the named provider, else the default, else the only one, with its name. */
  public synchronized Map.Entry<String, Provider> choose(@Nullable String wanted) {
    if (byName.isEmpty()) {
      throw new PlanException(
          "The session has no model provider. Call setModelProvider on the FlinkSession, or give"
              + " one to LlmOptions.withProvider.");
    }
    String name = wanted == null ? defaultName : wanted;
    if (name == null && byName.size() > 1) {
      throw new PlanException(
          "The session has the model providers %s. Choose one with LlmOptions.withProvider or setDefaultModelProvider."
              .formatted(Suggestions.list(names())));
    }
    name = name == null ? names().get(0) : name;
    Provider provider = byName.get(name);
    if (provider == null) {
      throw new PlanException(Suggestions.unknown("model provider", name, names()));
    }
    return Map.entry(name, provider);
  }
}
