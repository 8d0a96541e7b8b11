package dev.typeframe.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.typeframe.processor.Sources.source;
import static dev.typeframe.processor.Sources.strictJavac;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.CompilationSubject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;

/** Pipelines that javac must reject, each beside a near twin that it must accept. */
class MistakesTest {
  /** A statement on one line, what its error says, and the statement put right. */
  private record Mistake(String title, String wrong, String message, String right) {}

  private static final String RECORDS =
      """
      @Schema record Order(
          long id, long customerId, long amount, @Nullable Long tip, double weight, String status,
          List<String> tags, Instant shippedAt, @EventTime Instant placedAt) {}
      @Schema record Customer(long id, String country) {}
      @Schema record Revenue(String country, long total) {}
      """;

  private static final String HEADER =
      "class Pipeline { static final java.time.Duration HOUR = java.time.Duration.ofHours(1);\n";

  private static final List<Mistake> MISTAKES =
      List.of(
          new Mistake(
              "A misspelt column",
              """
              orders.filter(o -> o.amuont.gt(50));
              """,
              "symbol:   variable amuont",
              """
              orders.filter(o -> o.amount.gt(50));
              """),
          new Mistake(
              "An operand of the wrong type",
              """
              orders.filter(o -> o.amount.eq("50"));
              """,
              "no suitable method found for eq(java.lang.String)",
              """
              orders.filter(o -> o.amount.eq(50));
              """),
          new Mistake(
              "Join keys of different types",
              """
              orders.join(customers, (o, c) -> o.customerId.eq(c.country));
              """,
              "no suitable method found for eq(dev.typeframe.expr.TextExpr",
              """
              orders.join(customers, (o, c) -> o.customerId.eq(c.id));
              """),
          new Mistake(
              "Another frame's column in a filter",
              """
              orders.filter(customers.id.lt(9));
              """,
              "no suitable method found for filter(dev.typeframe.expr.BoolExpr<shop.Customer>)",
              """
              orders.filter(orders.id.lt(9));
              """),
          new Mistake(
              "Another frame's column as an operand",
              """
              orders.filter(o -> o.amount.minus(customers.id).lt(9));
              """,
              "no suitable method found for minus(dev.typeframe.expr.LongExpr<shop.Customer>)",
              """
              orders.filter(o -> o.amount.minus(orders.id).lt(9));
              """),
          new Mistake(
              "Another frame's column in a row",
              """
              orders.select(o -> RevenueFrame.row().country(o.status).total(customers.id));
              """,
              "no suitable method found for total(dev.typeframe.expr.LongExpr<shop.Customer>)",
              """
              orders.select(o -> RevenueFrame.row().country(o.status).total(orders.id));
              """),
          new Mistake(
              "Another frame's aggregate",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(customers.id.max()));
              """,
              "total(dev.typeframe.expr.LongExpr<dev.typeframe.expr.Grouped<shop.Customer>>)",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(o.id.max()));
              """),
          new Mistake(
              "A missing component",
              """
              orders.select(o -> RevenueFrame.row().country("NO"));
              """,
              "TotalStep",
              """
              orders.select(o -> RevenueFrame.row().country("NO").total(0));
              """),
          new Mistake(
              "A double stored in a long",
              """
              orders.select(o -> RevenueFrame.row().country(o.status).total(o.amount.times(o.weight)));
              """,
              "no suitable method found for total(dev.typeframe.expr.DoubleExpr",
              """
              orders.select(o -> RevenueFrame.row().country(o.status).total(o.amount.times(o.weight).toLong()));
              """),
          new Mistake(
              "A nullable column stored in one that is not",
              """
              orders.select(o -> o.withAmount(o.tip));
              """,
              "no suitable method found for withAmount(dev.typeframe.expr.NullableLong",
              """
              orders.select(o -> o.withAmount(o.tip.orElse(0)));
              """),
          new Mistake(
              "A null from an outer join",
              """
              orders.leftJoin(customers, (o, c) -> o.customerId.eq(c.id)).select((o, c) -> o.withStatus(c.country));
              """,
              "no suitable method found for withStatus(dev.typeframe.expr.NullableText",
              """
              orders.leftJoin(customers, (o, c) -> o.customerId.eq(c.id)).select((o, c) -> o.withStatus(c.country.orElse("?")));
              """),
          new Mistake(
              "The outer side of a join as a frame",
              """
              orders.fullJoin(customers, (o, c) -> o.customerId.eq(c.id)).select((o, c) -> c);
              """,
              "CustomerColumns.OrNull",
              """
              orders.rightJoin(customers, (o, c) -> o.customerId.eq(c.id)).select((o, c) -> c);
              """),
          new Mistake(
              "A null from an empty list",
              """
              orders.explode(o -> o.tags).select((o, tag) -> RevenueFrame.row().country(tag).total(1));
              """,
              "no suitable method found for country(dev.typeframe.expr.NullableText",
              """
              orders.explodeNonEmpty(o -> o.tags).select((o, tag) -> RevenueFrame.row().country(tag).total(1));
              """),
          new Mistake(
              "The sum of no rows",
              """
              orders.agg(o -> RevenueFrame.row().country("all").total(o.amount.sum()));
              """,
              "no suitable method found for total(dev.typeframe.expr.NullableLong",
              """
              orders.agg(o -> RevenueFrame.row().country("all").total(o.amount.sum().orElse(0)));
              """),
          new Mistake(
              "An aggregate in a filter",
              """
              orders.filter(o -> o.amount.sum().gt(50));
              """,
              "Grouped<shop.Order>",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(o.amount.sum())).filter(r -> r.total.gt(50));
              """),
          new Mistake(
              "An ungrouped column before an aggregate",
              """
              orders.groupBy(o -> o.id).agg((id, o) -> RevenueFrame.row().country(o.status).total(count()));
              """,
              "AnyGroup",
              """
              orders.groupBy(o -> o.id).agg((id, o) -> RevenueFrame.row().country(o.status.max()).total(count()));
              """),
          new Mistake(
              "An ungrouped column after a key",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(o.amount));
              """,
              "no suitable method found for total(dev.typeframe.expr.LongExpr<shop.Order>)",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(o.amount.sum()));
              """),
          new Mistake(
              "An aggregate of an aggregate",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(o.amount.sum().max()));
              """,
              "Grouped<dev.typeframe.expr.Grouped<shop.Order>>",
              """
              orders.groupBy(o -> o.status).agg((s, o) -> RevenueFrame.row().country(s).total(count().plus(lit(1).plus(o.amount).max())));
              """),
          new Mistake(
              "A window without an aggregate",
              """
              orders.select(o -> o.withAmount(o.amount.over(o.placedAt)));
              """,
              "no suitable method found for over",
              """
              orders.select(o -> o.withAmount(o.amount.sum().over(o.placedAt)));
              """),
          new Mistake(
              "Another frame's window",
              """
              orders.filter(o -> o.amount.sum().over(partitionBy(customers.id)).gt(50));
              """,
              "no suitable method found for over",
              """
              orders.filter(o -> o.amount.sum().over(partitionBy(o.id)).gt(50));
              """),
          new Mistake(
              "A null from lag",
              """
              orders.select(o -> o.withAmount(o.amount.lag().over(o.placedAt)));
              """,
              "no suitable method found for withAmount(dev.typeframe.expr.NullableLong",
              """
              orders.select(o -> o.withAmount(o.amount.lag(1, 0L).over(o.placedAt)));
              """),
          new Mistake(
              "Frames of different records",
              """
              orders.unionAll(customers);
              """,
              "shop.CustomerFrame cannot be converted to shop.OrderFrame",
              """
              orders.unionAll(orders);
              """),
          new Mistake(
              "A plain instant as event time",
              """
              orders.tumble(orders.shippedAt, HOUR);
              """,
              "no suitable method found for tumble",
              """
              orders.tumble(orders.placedAt, HOUR);
              """),
          new Mistake(
              "A computed instant as event time",
              """
              orders.session(o -> o.placedAt.plus(HOUR), HOUR);
              """,
              "InstantExpr<shop.Order> cannot be converted to",
              """
              orders.select(o -> o.withPlacedAt(o.placedAt.plus(HOUR))).session(o -> o.placedAt, HOUR);
              """),
          new Mistake(
              "A join as of a plain instant",
              """
              orders.joinAsOf(orders, o -> o.shippedAt, (o, v) -> o.id.eq(v.id));
              """,
              "InstantExpr<dev.typeframe.expr.Joined> cannot be converted to",
              """
              orders.joinAsOf(orders, o -> o.placedAt, (o, v) -> o.id.eq(v.id));
              """),
          new Mistake(
              "An ungrouped column in a window",
              """
              orders.tumble(orders.placedAt, HOUR).agg((w, o) -> RevenueFrame.row().country(w.end.format("HH")).total(o.amount));
              """,
              "no suitable method found for total",
              """
              orders.tumble(orders.placedAt, HOUR).agg((w, o) -> RevenueFrame.row().country(w.end.format("HH")).total(o.amount.sum()));
              """));

  private static final Compilation WRONG = compile(Mistake::wrong);

  @Test
  void rejectsEachMistakeOnItsLine() {
    for (Mistake mistake : MISTAKES) {
      assertWithMessage(mistake.title()).that(messageFor(mistake)).contains(mistake.message());
    }
  }

  @Test
  void acceptsEachTwin() {
    CompilationSubject.assertThat(compile(Mistake::right)).succeededWithoutWarnings();
  }

  @Test
  void theManualShowsEachMistakeWithItsMessage() throws IOException {
    assumeTrue(Runtime.version().feature() == 17, "The manual quotes javac 17.");
    String manual = Files.readString(Path.of("..", "docs", "mistakes.md"));
    for (Mistake mistake : MISTAKES) {
      String section =
          "## %s\n\n```java\n%s```\n\n```text\n%s\n```\n\nThis compiles:\n\n```java\n%s```\n"
              .formatted(mistake.title(), mistake.wrong(), gist(mistake), mistake.right());
      assertThat(manual).contains(section);
    }
  }

  /** Returns a message without package names, and without the list of overloads that were tried. */
  private static String gist(Mistake mistake) {
    return messageFor(mistake)
        .replaceAll(
            "\\b(?:dev\\.typeframe\\.\\w+|java\\.\\w+(?:\\.function)?|shop)\\.(?=[A-Z])", "")
        .lines()
        .takeWhile(line -> !line.startsWith("    method "))
        .collect(joining("\n"));
  }

  private static String messageFor(Mistake mistake) {
    long line = MISTAKES.indexOf(mistake) + 2L;
    List<Diagnostic<? extends JavaFileObject>> errors =
        WRONG.errors().stream().filter(error -> error.getLineNumber() == line).toList();
    assertWithMessage(mistake.title()).that(errors).isNotEmpty();
    return errors.get(0).getMessage(Locale.ROOT);
  }

  private static Compilation compile(Function<Mistake, String> statement) {
    StringBuilder methods = new StringBuilder(HEADER);
    for (Mistake mistake : MISTAKES) {
      methods.append(
          "void case%d(OrderFrame orders, CustomerFrame customers) { %s }\n"
              .formatted(MISTAKES.indexOf(mistake), statement.apply(mistake).strip()));
    }
    return strictJavac()
        .compile(source("shop.Records", RECORDS), source("shop.Pipeline", methods + "}"));
  }
}
