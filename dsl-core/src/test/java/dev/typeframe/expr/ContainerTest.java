package dev.typeframe.expr;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.list;
import static dev.typeframe.Functions.map;
import static dev.typeframe.Functions.row;

import dev.typeframe.internal.expression.Expression;
import dev.typeframe.internal.function.Containers;
import dev.typeframe.types.DataType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ContainerTest {
  private final Evaluation on = new Evaluation();

  @Test
  void lists() {
    Column list = on.of(Arrays.asList(3, null, 1, 3));
    on.check(list.size(), 4);
    on.check(list.isEmpty(), false);
    on.check(list.get(0), "3", "INT?");
    on.check(list.get(-1), null);
    on.check(list.get(1L << 32), null);
    on.check(list.contains(1L), true);
    on.check(list.contains(1.5), false);
    on.check(list.sorted(), Arrays.asList(1, 3, 3, null));
    on.check(list.distinct(), Arrays.asList(3, null, 1));
    on.check(list.slice(2, 99), List.of(1, 3));
    on.check(list.join("-"), "3-1-3");
    on.check(list(1, on.nullOf(DataType.LONG)), "[1, null]", "LIST<LONG?>");
    on.refuses(list.get("a"), "must be an integer");
    on.refuses(on.of(1).size(), "must be a list or a map");
  }

  @Test
  void maps() {
    Column map = map(on.of(1), "a", 2, on.nullOf(DataType.STRING));
    on.check(map, "{1=a, 2=null}", "MAP<INT, STRING?>");
    on.check(map.get(1L), "a");
    on.check(map.get(3), null);
    on.check(map.containsKey(2), true);
    on.check(map.keys(), List.of(1, 2));
    on.check(map.values(), Arrays.asList("a", null));
    on.check(map.entries().get(0).field("value"), "a");
    on.check(map(0.0, 1).get(-0.0), 1);
    on.check(map(new BigDecimal("1.5"), 1).get(on.decimal("1.500", 9, 3)), 1);
    on.fails(map(1, "a", on.of(1), "b"), "keys must differ");
    on.refuses(map(1, "a", 2), "each key needs a value");
  }

  @Test
  void rows() {
    Column row = row(on.of("Oslo").as("city"), on.nullOf(DataType.INT).as("zip"));
    on.check(row.field("city"), "Oslo", "STRING");
    on.check(row.field("zip"), "null", "INT?");
    on.check(on.nullOf(on.resolve(row).type()).field("city"), "null", "STRING?");
    on.refuses(row.field("citi"), "No field 'citi'; did you mean 'city'?");
  }

  @Test
  void whatExplodeIsMadeOf() {
    Expression two = on.resolve(on.of(List.of(1, 2)));
    Expression none = on.resolve(on.nullOf(DataType.list(DataType.INT)));
    assertThat((List<?>) on.value(Containers.zip(List.of(two, two)))).hasSize(2);
    assertThat((List<?>) on.value(Containers.zip(List.of(none, none)))).isEmpty();
    on.fails(Containers.zip(List.of(two, none)), "differ in length: 2 and 0");
    assertThat(on.value(Containers.orOneNull(none))).isEqualTo(Collections.singletonList(null));
    assertThat(on.value(Containers.orOneNull(two))).isEqualTo(List.of(1, 2));
    Column counts = on.column(DataType.multiset(DataType.STRING), Map.of("a", 2));
    assertThat(on.value(Containers.elements(on.resolve(counts)))).isEqualTo(List.of("a", "a"));
    assertThat((List<?>) on.value(Containers.copies(on.resolve(on.of(3))))).hasSize(3);
    assertThat((List<?>) on.value(Containers.copies(on.resolve(on.of(-3))))).isEmpty();
  }
}
