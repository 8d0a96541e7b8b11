package dev.typeframe.internal.function;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.expression.Call;
import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.expression.Kernel;
import dev.typeframe.internal.expression.Literal;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.internal.expression.Term;
import dev.typeframe.internal.message.Suggestions;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import dev.typeframe.types.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes nested rows and reads their fields. */
public final class Rows {
  /** A row, then the constant name of one of its fields. */
  public static final Operation FIELD =
      Definition.of("field", 2, use -> field(use.require(0, Kind.ROW), use.constantText(1)));

  static final Kernel CONSTRUCTOR = Kernel.of(Rows.class, "pack");

  private Rows() {}

  /** Returns the term for one field of a nested row; null where the row is. */
  public static Term field(Term row, String name) {
    return Term.apply(FIELD, row, Term.of(Constants.of(name)));
  }

  /** Returns one field of a nested row; null where the row is. */
  public static Expression field(Expression row, String name) {
    RowType fields = row.type().fields();
    if (!fields.contains(name)) {
      throw new PlanException(Suggestions.unknown("field", name, fields.names()));
    }
    Literal position = Constants.of(fields.indexOf(name));
    return Call.of(
        "field<" + name + ">",
        Kernel.of(Rows.class, "at"),
        List.of(row, position),
        fields.field(name).type());
  }

  /** Returns the operation that makes a row with these names from as many arguments. */
  public static Operation row(List<String> names) {
    return Definition.of("row", names.size(), use -> row(names, use.all()));
  }

  /** Returns a row of these values, which is itself never null. */
  public static Expression row(List<String> names, List<Expression> values) {
    List<Field> fields =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Field(names.get(i), values.get(i).type()))
            .toList();
    return Call.of("row", CONSTRUCTOR.seeingNulls(), values, DataType.row(RowType.of(fields)));
  }

  public static List<?> pack(@Nullable Object[] values) {
    return Arrays.asList(values.clone());
  }

  public static @Nullable Object at(List<?> row, long position) {
    return row.get((int) position);
  }
}
