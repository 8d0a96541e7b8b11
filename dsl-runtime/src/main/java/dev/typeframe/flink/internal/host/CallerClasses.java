package dev.typeframe.flink.internal.host;

import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Lends the caller's classes to one job on the local cluster. Flink's own loader does not see those
 * of a source file that {@code java} launched, or of a framework that reloads them.
 */
final class CallerClasses implements AutoCloseable {
  private static final Map<String, ClassLoader> LENT = new ConcurrentHashMap<>();

  /** The job's class path names the loader, and leads to no class. */
  private final String entry = "file:/typeframe-caller-" + UUID.randomUUID();

  CallerClasses() {
    ClassLoader caller = Thread.currentThread().getContextClassLoader();
    LENT.put(entry, Objects.requireNonNullElseGet(caller, CallerClasses.class::getClassLoader));
  }

  List<URL> classPath() {
    try {
      return List.of(URI.create(entry).toURL());
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the loader for the tasks of a job with such a class path. */
  static URLClassLoader loaderFor(URL[] classPath) {
    ClassLoader own = CallerClasses.class.getClassLoader();
    return new URLClassLoader(new URL[0], LENT.getOrDefault(classPath[0].toString(), own)) {
      /** A pooled thread's loader may see less than Typeframe's does. */
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        return own.loadClass(name);
      }

      @Override
      public @Nullable URL findResource(String name) {
        return own.getResource(name);
      }

      @Override
      public Enumeration<URL> findResources(String name) {
        Set<String> seen = new HashSet<>();
        getParent().resources(name).forEach(found -> seen.add(found.toString()));
        return Collections.enumeration(
            own.resources(name).filter(found -> seen.add(found.toString())).toList());
      }
    };
  }

  @Override
  public void close() {
    LENT.remove(entry);
  }
}
