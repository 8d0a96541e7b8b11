package dev.typeframe.benchmarks.worker;

/**
 * What a worker answers, as one line of its output.
 *
 * @param millis the median time of the request's runs
 * @param constant the constant of the last run
 * @param peakMegabytes the most resident memory that the worker has had so far
 */
public record Reply(double millis, long constant, long peakMegabytes, String remark) {
  /** Sets a reply apart from what an engine or the JVM prints. */
  public static final String MARK = "@reply\t";

  /** Follows the mark in place of a reply if the query threw. */
  public static final String FAILED = "failed";

  String toLine() {
    return millis + "\t" + constant + "\t" + peakMegabytes + "\t" + remark;
  }

  public static Reply parse(String line) {
    String[] fields = line.split("\t", -1);
    return new Reply(
        Double.parseDouble(fields[0]),
        Long.parseLong(fields[1]),
        Long.parseLong(fields[2]),
        fields[3]);
  }
}
