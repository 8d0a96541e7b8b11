package dev.typeframe.typed;

import dev.typeframe.internal.codec.RecordTerms;
import dev.typeframe.internal.expression.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For generated code: a record's {@code row()}, with values for its first components. Immutable.
 */
public abstract class RowStep {
  private final FrameSchema<?, ?> schema;
  private final List<Term> columns;

  /** Makes the first step. */
  protected RowStep(FrameSchema<?, ?> schema) {
    this.schema = schema;
    this.columns = List.of();
  }

  /** Makes the step that follows once {@code previous} has an expression or a plain value. */
  protected RowStep(RowStep previous, @Nullable Object value) {
    this.schema = previous.schema;
    this.columns = previous.followedBy(value);
  }

  /** Returns the whole record, given its last component. */
  protected final Term finish(@Nullable Object value) {
    return RecordTerms.of(schema, followedBy(value));
  }

  private List<Term> followedBy(@Nullable Object value) {
    List<Term> longer = new ArrayList<>(columns);
    longer.add(schema.store(columns.size(), value));
    return longer;
  }
}
