package dev.typeframe.processor;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import javax.tools.JavaFileObject;

/** Makes the small programs that tests compile. */
final class Sources {
  /** On one line with the package, so that a source's lines are numbered as they are written. */
  private static final String IMPORTS =
      "import dev.typeframe.*; import java.math.*; import java.time.*; import java.util.*;"
          + " import org.jspecify.annotations.Nullable; import static dev.typeframe.Functions.*; ";

  private Sources() {}

  static JavaFileObject source(String className, String body) {
    return JavaFileObjects.forSourceString(className, text(className, body));
  }

  static String text(String className, String body) {
    int dot = className.lastIndexOf('.');
    return (dot < 0 ? "" : "package " + className.substring(0, dot) + "; ") + IMPORTS + body;
  }

  /**
   * Returns javac with the processor, failing on any warning that is not about how a test's own
   * source is laid out.
   */
  static Compiler strictJavac() {
    return Compiler.javac()
        .withProcessors(new SchemaProcessor())
        .withOptions("-Xlint:all,-processing,-auxiliaryclass", "-Werror", "-Xmaxerrs", "1000");
  }
}
