package dev.typeframe.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.typeframe.internal.plan.Callee;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A kind of model, with its settings.
 *
 * @param identifier the name under which it is registered unless it is given another
 * @param options some of them secret
 */
public record Provider(String identifier, Map<String, String> options, Backend backend) {
  public Provider {
    options = Map.copyOf(options);
  }

  /** Returns the provider with an option set, or without it if the value is null. */
  public Provider with(String key, @Nullable String value) {
    Map<String, String> changed = new HashMap<>(options);
    changed.compute(requireNonNull(key, "key"), (unused, old) -> value);
    return new Provider(identifier, changed, backend);
  }

  /** Shows which options are set, but no values. */
  @Override
  public String toString() {
    return identifier + new TreeSet<>(options.keySet());
  }

  /** The library that makes the calls. */
  public interface Backend {
    /** The option that names the model. */
    default String modelOption() {
      return "model";
    }

    /**
     * Returns a callee with one result. Its first arguments are the request's inputs.
     *
     * @throws PlanException if the options or the types do not suit the model
     */
    Callee callee(ModelRequest request);
  }
}
