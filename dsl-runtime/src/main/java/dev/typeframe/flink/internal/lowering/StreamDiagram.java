package dev.typeframe.flink.internal.lowering;

import dev.typeframe.flink.internal.segment.Diagram;
import dev.typeframe.flink.internal.stream.ChunkStream;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.flink.api.dag.Transformation;
import org.jspecify.annotations.Nullable;

/** Draws the segments of a streaming job, with the arrows that their Flink operators have. */
final class StreamDiagram {
  /** The helpers of a step have its uid and a suffix. */
  private static final Pattern SUFFIX = Pattern.compile("-[^-]*$");

  private final Diagram diagram = new Diagram();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final IdentityHashMap<Transformation<?>, Set<Integer>> lastSegments =
      new IdentityHashMap<>();

  void note(String uid, String route, String what) {
    numbers.put(uid, diagram.add(route, List.of(what)));
  }

  Diagram of(List<ChunkStream> results) {
    results.forEach(rows -> linkUpTo(rows.chunks().getTransformation()));
    return diagram;
  }

  /** Returns the segments whose rows an operator gives. */
  private Set<Integer> linkUpTo(Transformation<?> operator) {
    Set<Integer> known = lastSegments.get(operator);
    if (known != null) {
      return known;
    }
    Set<Integer> inputs = new TreeSet<>();
    operator.getInputs().forEach(input -> inputs.addAll(linkUpTo(input)));
    Integer own = segmentOf(operator.getUid());
    if (own != null) {
      inputs.remove(own);
      inputs.forEach(input -> diagram.link(input, own));
    }
    Set<Integer> last = own == null ? inputs : Set.of(own);
    lastSegments.put(operator, last);
    return last;
  }

  private @Nullable Integer segmentOf(@Nullable String uid) {
    if (uid == null || numbers.containsKey(uid) || !uid.contains("-")) {
      return numbers.get(uid);
    }
    return segmentOf(SUFFIX.matcher(uid).replaceFirst(""));
  }
}
