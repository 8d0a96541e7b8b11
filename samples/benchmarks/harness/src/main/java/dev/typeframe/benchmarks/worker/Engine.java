package dev.typeframe.benchmarks.worker;

import dev.typeframe.benchmarks.data.DataSet;
import java.io.Closeable;
import java.util.Set;

/** Something that can run a suite's queries. Closing it stops whatever it has started. */
public interface Engine extends Closeable {
  /** Does what is not timed, such as starting a cluster or declaring tables. */
  Query prepare(DataSet data, String query, Set<String> switches) throws Exception;
}
