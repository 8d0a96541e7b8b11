package dev.typeframe;

import dev.typeframe.function.RowFunction;
import dev.typeframe.internal.codec.RecordCodec;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.frame.Laterals;
import dev.typeframe.internal.frame.Relation;
import dev.typeframe.internal.plan.UserStep;
import dev.typeframe.internal.user.Invoker;
import dev.typeframe.internal.user.RowCall;
import dev.typeframe.internal.user.UserCode;
import dev.typeframe.types.RowType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * For Typeframe's own use: a function that gives rows, about to be called on a relation. Both tiers
 * build {@code map}, {@code flatMap}, {@code joinLateral} and {@code mapBatches} from this.
 *
 * @param names what the results are called
 */
public record UserRows(
    Relation input, RowCall call, List<Expression> arguments, List<String> names) {

  /**
   * Returns the call of a function of the input's first columns, in the step that the user is
   * adding.
   */
  public static UserRows of(
      Relation input,
      RowCall.Shape shape,
      RowCall.Reader reader,
      RowCall.Writer writer,
      RowFunction<?, ?> function) {
    String step = UserStep.capture().toString();
    return new UserRows(
        input,
        new RowCall(shape, UserCode.of(function, step), Invoker.whole(), reader, writer, step),
        Laterals.wholeRow(input).subList(0, reader.columns().size()),
        writer.columns().names());
  }

  /** Returns the call of a function of batches, which are of a record if one is given. */
  public static UserRows ofBatches(
      Relation input, @Nullable RecordCodec<?> record, RowType result, RowFunction<?, ?> function) {
    return of(
        input,
        RowCall.Shape.BATCH_TO_BATCH,
        new BatchPacking(input.rowType(), record),
        new BatchPacking(result, null),
        function);
  }

  /** Returns the results alone. */
  public DataFrame toFrame() {
    return new DataFrame(Laterals.replacing(input, call, arguments, names, null));
  }

  /** Returns the results, which are records of this schema, alone. */
  public <F> F toFrame(RecordSchema<?, F> schema) {
    return schema.frame(Laterals.replacing(input, call, arguments, names, schema.declaredTime()));
  }

  /** Returns the input's rows beside their results. */
  public Relation joined(boolean keepEmpty) {
    return Laterals.appending(input, call, arguments, names, keepEmpty);
  }
}
