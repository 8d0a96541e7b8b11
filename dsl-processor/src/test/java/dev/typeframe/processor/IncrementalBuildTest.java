package dev.typeframe.processor;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.processor.Sources.source;
import static dev.typeframe.processor.Sources.strictJavac;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import com.google.common.reflect.Reflection;
import com.google.testing.compile.CompilationSubject;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.Test;

/** What Gradle asks of an isolating processor, which it runs again only for changed records. */
class IncrementalBuildTest {
  private final Map<String, String> origins = new HashMap<>();

  @Test
  void isRegisteredAndDeclaredIsolating() throws IOException {
    String name = SchemaProcessor.class.getName();

    assertThat(resource("META-INF/gradle/incremental.annotation.processors"))
        .containsExactly(name + ",isolating");
    assertThat(resource("META-INF/services/" + Processor.class.getName())).containsExactly(name);
  }

  @Test
  void eachFileComesFromExactlyItsRecord() {
    var compilation =
        strictJavac()
            .withProcessors(recordingOrigins(new SchemaProcessor()))
            .compile(
                source("p.A", "@Schema record A(B b) {}"),
                source("p.B", "@Schema record B(int n) {}"));

    CompilationSubject.assertThat(compilation).succeeded();
    assertThat(origins)
        .containsExactly(
            "p.AFrame", "[p.A]",
            "p.AColumns", "[p.A]",
            "p.AFrameSchema", "[p.A]",
            "p.BFrame", "[p.B]",
            "p.BColumns", "[p.B]",
            "p.BFrameSchema", "[p.B]");
  }

  private Processor recordingOrigins(Processor processor) {
    return Reflection.newProxy(
        Processor.class,
        (proxy, method, arguments) ->
            method.getName().equals("init")
                ? method.invoke(processor, recordingOrigins((ProcessingEnvironment) arguments[0]))
                : method.invoke(processor, arguments));
  }

  private ProcessingEnvironment recordingOrigins(ProcessingEnvironment environment) {
    InvocationHandler filer =
        (proxy, method, arguments) -> {
          origins.put(arguments[0].toString(), Arrays.toString((Object[]) arguments[1]));
          return method.invoke(environment.getFiler(), arguments);
        };
    return Reflection.newProxy(
        ProcessingEnvironment.class,
        (proxy, method, arguments) ->
            method.getName().equals("getFiler")
                ? Reflection.newProxy(Filer.class, filer)
                : method.invoke(environment, arguments));
  }

  private static List<String> resource(String name) throws IOException {
    return Resources.readLines(Resources.getResource(name), UTF_8);
  }
}
