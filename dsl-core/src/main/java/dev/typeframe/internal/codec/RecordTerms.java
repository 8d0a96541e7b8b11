package dev.typeframe.internal.codec;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.internal.expression.Scope;
import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.function.Coercion;
import dev.typeframe.internal.function.Logic;
import dev.typeframe.internal.function.Rows;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.RowType;
import java.util.ArrayList;
import java.util.List;

/**
 * A whole record as one term. Taking a column out of a record that was put together here gives back
 * that column's own term, so a plan builds a nested row only where it uses the whole.
 */
public final class RecordTerms {
  private RecordTerms() {}

  /** Returns the record made of these values, one per component and of its type. */
  public static Term of(RecordCodec<?> record, List<Term> columns) {
    return new Term.Apply(new Whole(record), columns);
  }

  /** Like {@link #of}, but null where {@code witness} is, and then so are all the columns. */
  public static Term orNull(RecordCodec<?> record, List<Term> columns, Term witness) {
    List<Term> arguments = new ArrayList<>(columns);
    arguments.add(witness);
    return new Term.Apply(new WholeOrNull(record), arguments);
  }

  /** Returns one column of any term whose value is such a record; null where the record is. */
  public static Term column(RecordCodec<?> record, Term whole, int position) {
    return whole instanceof Term.Apply apply
            && (apply.operation() instanceof Whole || apply.operation() instanceof WholeOrNull)
        ? apply.arguments().get(position)
        : Rows.field(whole, record.rowType().field(position).name());
  }

  /** Returns a term that is null exactly where a record is, without putting the record together. */
  public static Term witness(Term whole) {
    return whole instanceof Term.Apply apply && apply.operation() instanceof WholeOrNull
        ? apply.arguments().get(apply.arguments().size() - 1)
        : whole;
  }

  private record Whole(RecordCodec<?> record) implements Operation {
    @Override
    public String name() {
      return record.recordClass().getSimpleName();
    }

    @Override
    public Expression apply(List<Expression> columns, Scope scope) {
      RowType type = record.rowType();
      return Coercion.convert(Rows.row(type.names(), columns), DataType.row(type));
    }
  }

  private record WholeOrNull(RecordCodec<?> record) implements Operation {
    @Override
    public String name() {
      return record.recordClass().getSimpleName();
    }

    @Override
    public Expression apply(List<Expression> arguments, Scope scope) {
      List<Expression> columns = new ArrayList<>();
      for (Field field : record.rowType().fields()) {
        Expression column = arguments.get(columns.size());
        columns.add(
            field.type().isNullable() ? column : Coercion.requireNonNull(column, field.name()));
      }
      Expression present = Logic.IS_NOT_NULL.apply(List.of(arguments.get(columns.size())), scope);
      return Logic.CASE.apply(List.of(present, new Whole(record).apply(columns, scope)), scope);
    }
  }
}
