package dev.typeframe.flink.internal.over;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Collects the values in order. */
final class ListAccumulator implements Accumulator {
  private final Deque<Object> values = new ArrayDeque<>();

  @Override
  public void add(Object value) {
    values.add(value);
  }

  @Override
  public void removeOldest(Object value) {
    values.remove();
  }

  @Override
  public Object result() {
    return List.copyOf(values);
  }

  @Override
  public long size() {
    return values.size();
  }
}
