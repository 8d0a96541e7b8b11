package dev.typeframe.benchmarks.data;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.StreamSupport;

/** The eight TPC-H tables, with the specification's names and types. */
final class TpchTables {
  private static final Set<String> SMALL = Set.of("region", "nation", "supplier");

  private TpchTables() {}

  static List<Table> all() {
    return TpchTable.getTables().stream().map(table -> table(table)).toList();
  }

  private static <E extends TpchEntity> Table table(TpchTable<E> table) {
    List<TableColumn> columns =
        table.getColumns().stream()
            .map(column -> TableColumn.required(column.getColumnName(), type(column)))
            .toList();
    return new Table(
        table.getTableName(),
        columns,
        !SMALL.contains(table.getTableName()),
        (scale, part, parts) ->
            StreamSupport.stream(table.createGenerator(scale, part + 1, parts).spliterator(), false)
                .map(row -> table.getColumns().stream().map(column -> cell(column, row)).toList()));
  }

  private static ColumnType type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case INTEGER -> ColumnType.INT;
      case IDENTIFIER -> ColumnType.LONG;
      case DATE -> ColumnType.DATE;
      case DOUBLE -> ColumnType.MONEY;
      case VARCHAR -> ColumnType.TEXT;
    };
  }

  private static <E extends TpchEntity> Object cell(TpchColumn<E> column, E row) {
    return switch (column.getType().getBase()) {
      case INTEGER -> column.getInteger(row);
      case IDENTIFIER -> column.getIdentifier(row);
      case DATE -> LocalDate.ofEpochDay(column.getDate(row));
      // The generator offers each such column as exact hundredths too.
      case DOUBLE -> BigDecimal.valueOf(column.getIdentifier(row), 2);
      case VARCHAR -> column.getString(row);
    };
  }
}
