package dev.typeframe.benchmarks.systems;

/** One library's way to do each piece of work. A read returns a summary of every column. */
interface Side {
  String readKafka(String topic) throws Exception;

  void writeKafka(String topic, long rows) throws Exception;

  String scan(String table) throws Exception;

  /** Looks up so many keys among the first few of a table. */
  String lookUp(String table, long rows, long keys) throws Exception;

  void writeTable(String table, long rows, boolean upserts) throws Exception;
}
