package dev.typeframe.benchmarks.contest;

/** An engine gave no answer, or a wrong one, so it gets no figure for the query. */
final class QueryFailure extends Exception {
  QueryFailure(String message) {
    super(message);
  }
}
