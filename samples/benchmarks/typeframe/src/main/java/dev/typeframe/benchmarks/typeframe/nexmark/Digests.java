package dev.typeframe.benchmarks.typeframe.nexmark;

import dev.typeframe.Change;
import dev.typeframe.benchmarks.streams.Digest;
import dev.typeframe.benchmarks.streams.DigestSink;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Set;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Reads typed and dynamic changes for a {@link DigestSink}. */
final class Digests {
  private Digests() {}

  static long cell(long value) {
    return value;
  }

  static long cell(@Nullable Object value) {
    if (value instanceof String text) {
      return Digest.text(text);
    } else if (value instanceof Instant time) {
      return time.toEpochMilli();
    } else if (value instanceof BigDecimal decimal) {
      return Digest.decimal(decimal);
    }
    return value == null ? Digest.NULL : ((Number) value).longValue();
  }

  record Rows() implements DigestSink.Reader<Row> {
    @Override
    public boolean adds(Row change) {
      return change.getKind() == RowKind.INSERT || change.getKind() == RowKind.UPDATE_AFTER;
    }

    @Override
    public long hash(Row change) {
      long hash = 0;
      for (int i = 0; i < change.getArity(); i++) {
        hash = Digest.mix(hash, cell(change.getField(i)));
      }
      return hash;
    }
  }

  /** Chains the accessors into one method handle, which the JVM compiles like a written method. */
  static final class Records<R> implements DigestSink.Reader<Change<R>> {
    private static final long serialVersionUID = 1L;

    private final Set<String> undetermined;
    private transient @Nullable MethodHandle hash;

    Records(Set<String> undetermined) {
      this.undetermined = undetermined;
    }

    @Override
    public boolean adds(Change<R> change) {
      return change.kind().adds();
    }

    @Override
    public long hash(Change<R> change) {
      try {
        if (hash == null) {
          hash = chain(change.row().getClass());
        }
        return (long) hash.invokeExact((Object) change.row());
      } catch (Throwable e) {
        throw new IllegalStateException(e);
      }
    }

    private MethodHandle chain(Class<?> type) throws ReflectiveOperationException {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodType ofRow = MethodType.methodType(long.class, Object.class);
      MethodHandle mix =
          lookup.findStatic(
              Digest.class, "mix", MethodType.methodType(long.class, long.class, long.class));
      MethodHandle chain = MethodHandles.empty(ofRow);
      for (RecordComponent component : type.getRecordComponents()) {
        if (!undetermined.contains(component.getName())) {
          Class<?> value = component.getType().isPrimitive() ? long.class : Object.class;
          MethodHandle cell =
              MethodHandles.filterReturnValue(
                  lookup.unreflect(component.getAccessor()).asType(ofRow.changeReturnType(value)),
                  lookup.findStatic(
                      Digests.class, "cell", MethodType.methodType(long.class, value)));
          chain =
              MethodHandles.permuteArguments(
                  MethodHandles.filterArguments(mix, 0, chain, cell), ofRow, 0, 0);
        }
      }
      return chain;
    }
  }
}
