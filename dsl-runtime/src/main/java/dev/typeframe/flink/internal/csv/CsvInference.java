package dev.typeframe.flink.internal.csv;

import de.siegmar.fastcsv.reader.FieldModifiers;
import dev.typeframe.flink.format.CsvOptions;
import dev.typeframe.flink.internal.files.ColumnUnion;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.flink.internal.text.TypeGuess;
import dev.typeframe.types.RowType;
import java.util.Arrays;
import java.util.List;

/** Works out the columns of files from their headers and values. */
final class CsvInference {
  private final CsvOptions options;
  private final ColumnUnion<TypeGuess> columns = new ColumnUnion<>();
  private long rowsLeft;

  private CsvInference(CsvOptions options) {
    this.options = options;
    this.rowsLeft = options.inferenceRows().orElse(Long.MAX_VALUE);
  }

  static RowType of(List<DataFile> files, CsvOptions options) {
    CsvInference inference = new CsvInference(options);
    for (int i = 0; i < files.size() && inference.rowsLeft > 0; i++) {
      inference.add(files.get(i));
    }
    return inference.columns.rowType(TypeGuess::type);
  }

  private void add(DataFile file) {
    HeaderGuess guess = HeaderGuess.of(file, options);
    Header header = guess.header();
    List<TypeGuess> types = columns.columns(guess.names(), () -> new TypeGuess(options));
    Survey.read(
        file,
        header,
        FieldModifiers.NOP,
        row -> {
          if (row.length >= header.namedWidth()
              && Arrays.stream(row).skip(header.namedWidth()).allMatch(String::isBlank)) {
            for (int i = 0; i < types.size(); i++) {
              types.get(i).addField(row[i]);
            }
          }
          return --rowsLeft > 0;
        });
    char mark = options.decimalMark().orElseGet(() -> decimalMark(types, header.dialect()));
    types.forEach(type -> type.settle(mark));
  }

  /** Where columns disagree, those that do not suit the likelier mark are text. */
  private static char decimalMark(List<TypeGuess> types, Dialect dialect) {
    boolean needsPoint = types.stream().anyMatch(type -> type.needs('.'));
    boolean needsComma = types.stream().anyMatch(type -> type.needs(','));
    return needsComma && (!needsPoint || dialect.suggestsDecimalComma()) ? ',' : '.';
  }
}
