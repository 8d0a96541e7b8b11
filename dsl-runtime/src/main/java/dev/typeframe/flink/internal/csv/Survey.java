package dev.typeframe.flink.internal.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.typeframe.flink.internal.files.DataFile;
import dev.typeframe.flink.internal.text.Clues;
import dev.typeframe.flink.internal.text.TextRange;
import dev.typeframe.types.Field;
import dev.typeframe.types.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** Works out a file's conventions from as many of its rows as its {@link Clues} want. */
final class Survey implements FieldModifier {
  private record Witness(Kind kind, int field) {}

  private final Header header;
  private final Clues clues;
  private final List<Witness> witnesses = new ArrayList<>();
  private boolean trailingSeparator = true;
  private boolean metNeedlessQuotes;
  private boolean metBareField;
  private long rows;
  private long characters;

  private Survey(CsvFormat format, Header header) {
    this.header = header;
    this.clues = new Clues(format.options(), header.dialect().suggestsDecimalComma());
    for (int i = 0; i < format.rowType().size(); i++) {
      Field column = format.rowType().field(i);
      if (clues.canUse(column)) {
        witnesses.add(new Witness(column.type().kind(), header.positions().get(i)));
      }
    }
    // A mark in a column of fractions is the better sign.
    witnesses.sort(Comparator.comparing(witness -> witness.kind.isInteger()));
  }

  static Conventions of(CsvFormat format, DataFile file, Header header, long mostRows) {
    Survey survey = new Survey(format, header);
    read(
        file,
        header,
        survey,
        row -> {
          survey.add(row);
          return survey.rows < mostRows && survey.clues.wantsMore(survey.rows, survey.characters);
        });
    return new Conventions(
        survey.clues.decimalMark(),
        survey.clues.dateOrder(),
        survey.trailingSeparator && survey.rows > 0,
        header.isQuoted() && survey.metNeedlessQuotes && !survey.metBareField,
        (int) (survey.characters / Math.max(1, survey.rows)) + 1);
  }

  /** Shows each row that is not empty to a viewer, until that returns false or a fault comes. */
  static void read(DataFile file, Header header, FieldModifier fields, Predicate<String[]> viewer) {
    try (TextRange text =
            new TextRange(file.openText(header.dataStart(), file.textEnd()), header.encoding());
        CsvReader<String[]> reader = header.dialect().textRows(text, fields)) {
      for (String[] row : reader) {
        if (!Arrays.stream(row).allMatch(String::isBlank) && !viewer.test(row)) {
          return;
        }
      }
    } catch (CsvParseException | UncheckedIOException e) {
      // The rows so far must do. Reading the file meets the same fault, and reports its place.
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }

  /** Notes which fields are quoted. An empty first one may be an empty line. */
  @Override
  public String modify(long line, int position, boolean quoted, String field) {
    if (quoted) {
      metNeedlessQuotes =
          metNeedlessQuotes
              || (!field.isEmpty() && field.chars().allMatch(Character::isLetterOrDigit));
    } else if (position < header.namedWidth() && (position > 0 || !field.isBlank())) {
      metBareField = true;
    }
    return field;
  }

  private void add(String[] row) {
    rows++;
    for (String field : row) {
      characters += field.length() + 1;
    }
    boolean hasTrailing = row.length == header.width() + 1 && row[header.width()].isBlank();
    trailingSeparator &= hasTrailing;
    // The fields of any other row are in the wrong columns, and so show nothing.
    if (hasTrailing || (row.length >= header.namedWidth() && row.length <= header.width())) {
      witnesses.forEach(witness -> clues.add(witness.kind, row[witness.field]));
    }
  }
}
