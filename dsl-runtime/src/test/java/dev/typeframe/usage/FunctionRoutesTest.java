package dev.typeframe.usage;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.list;
import static dev.typeframe.Functions.map;
import static dev.typeframe.Functions.row;
import static dev.typeframe.Functions.when;
import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MONTHS;

import dev.typeframe.DataFrame;
import dev.typeframe.expr.Column;
import dev.typeframe.expr.Expr;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.types.DataType;
import dev.typeframe.types.Row;
import dev.typeframe.types.RowType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/**
 * Runs each shape of kernel on both routes. What the functions give is tested in the core; here the
 * generated calls and the Table route's functions must agree with each other.
 */
class FunctionRoutesTest {
  private static final RowType TYPE =
      RowType.of()
          .with("i", DataType.INT)
          .with("l", DataType.LONG)
          .with("f", DataType.FLOAT)
          .with("m", DataType.decimal(15, 2))
          .with("s", DataType.STRING)
          .with("d", DataType.DATE)
          .with("t", DataType.TIME)
          .with("at", DataType.INSTANT)
          .with("wait", DataType.DURATION)
          .with("size", DataType.enumeration(List.of("SMALL", "LARGE")))
          .orNull();
  private static final List<Row> ROWS =
      List.of(
          Row.of(
              3,
              1L << 62,
              2.5f,
              new BigDecimal("9999999999999.99"),
              "a1,😀",
              LocalDate.of(2024, 1, 31),
              LocalTime.MAX,
              Instant.ofEpochSecond(-1, 7),
              Duration.ofNanos(5),
              "LARGE"),
          Row.of(
              -7,
              -5L,
              -0.25f,
              new BigDecimal("-0.05"),
              "12",
              LocalDate.EPOCH,
              LocalTime.NOON,
              Instant.EPOCH,
              Duration.ofDays(-2),
              "SMALL"),
          Row.of(new Object[10]));

  private final Column i = col("i");
  private final Column l = col("l");
  private final Column f = col("f");
  private final Column m = col("m");
  private final Column s = col("s");
  private final Column d = col("d");
  private final Column t = col("t");
  private final Column at = col("at");
  private final Column wait = col("wait");
  private final Column size = col("size");

  @Test
  void scalarFunctions() {
    Column json = s.extractAll("\\d", 0).toText();
    Column pair = row(i.as("i"), m.as("m"));
    List<Column> functions =
        List.of(
            i.plus(l),
            i.times(i).quotient(2),
            l.mod(i),
            i.dividedBy(l),
            f.times(f),
            f.plus(m),
            m.times(m).plus(l),
            m.minus(0.001),
            m.dividedBy(i),
            m.mod(2),
            m.round(1),
            m.negate(),
            f.round(),
            i.abs(),
            i.round(-1),
            i.sign(),
            f.sqrt().isNan(),
            i.pow(2),
            i.toByte(),
            m.toLong(),
            f.toDecimal(5, 1),
            l.toDecimal(38, 10),
            s.tryCast(DataType.INT),
            i.cast(DataType.BOOLEAN),
            i.in(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
            l.gt(m),
            size.lt("LARGE"),
            size.greatest("SMALL"),
            m.least(i),
            when(i.gt(0), m).otherwise(0),
            i.orElse(1).nullIf(2).orFail(),
            s.upper().concat(size).substring(1, 5),
            s.padStart(6, "x"),
            s.like("%1_%"),
            s.like(s),
            s.length(),
            s.split(","),
            s.matches("\\d+"),
            s.extract("[a-z]", 0),
            s.replaceAll("\\d", "<$0>"),
            s.md5(),
            s.toBytes(),
            json.jsonValue("$[0]"),
            s.isJson(),
            d.year(),
            d.plusDays(1),
            d.plusMonths(1),
            d.truncatedTo(MONTHS),
            d.until(at.toDate(), DAYS),
            d.format("yyyy/MM/dd").parseDate("yyyy/MM/dd"),
            s.tryParseTime("HH"),
            t.plus(wait),
            t.nano(),
            at.hour(),
            at.minus(wait),
            at.minus(d.toInstant()),
            at.truncatedTo(HOURS),
            at.toDateTime(ZoneId.of("Asia/Tokyo")),
            at.toEpochMilli(),
            wait.times(i).toMillis(),
            list(i, l).sorted(),
            list(m).get(0),
            list(i).contains(3),
            map("k", f).get("k"),
            map("k", d).entries(),
            pair,
            pair.field("m"));
    assertRoutesAgree(frame -> frame.select(named(functions)), ROWS.size());
  }

  @Test
  void aggregates() {
    List<Column> aggregates =
        List.of(
            count(i.gt(0)),
            s.countDistinct(),
            i.sum(),
            l.avg(),
            f.sum(),
            f.avg(),
            m.sum(),
            m.avg(),
            wait.sum(),
            wait.avg(),
            size.min(),
            at.max(),
            s.minBy(m),
            m.maxBy(size),
            i.gt(0).any(),
            i.gt(0).all(),
            i.variance(),
            f.populationStddev(),
            i.median(),
            d.collect().sorted(),
            s.joinText("|"),
            m.where(i.lt(0)).sum());
    assertRoutesAgree(frame -> frame.agg(named(aggregates)), 1);
    assertRoutesAgree(frame -> frame.filter(i.gt(100)).agg(named(aggregates)), 1);
  }

  private static List<? extends Expr<?, ?>> named(List<Column> columns) {
    return columns.stream().map(column -> column.as(column.toString())).toList();
  }

  private static void assertRoutesAgree(UnaryOperator<DataFrame> query, int rows) {
    List<Row> reference = query.apply(Sessions.table().fromRows(TYPE, ROWS)).collect();
    assertThat(reference).hasSize(rows);
    for (FlinkSession session : List.of(Sessions.local(), Sessions.cluster())) {
      assertThat(query.apply(session.fromRows(TYPE, ROWS)).collect())
          .containsExactlyElementsIn(reference);
    }
  }
}
