package dev.typeframe.internal.function;

import dev.typeframe.internal.expression.Kernel;
import dev.typeframe.internal.expression.Operation;
import dev.typeframe.types.DataType;

/** Reads JSON text by a constant path. Text that is not JSON fails its row. */
public final class Json {
  /** A string without its quotes, or a number or boolean as written; null for anything else. */
  public static final Operation VALUE = byPath("jsonValue", DataType.STRING.orNull());

  /** Whatever is at the path, as JSON text. */
  public static final Operation QUERY = byPath("jsonQuery", DataType.STRING.orNull());

  public static final Operation EXISTS = byPath("jsonExists", DataType.BOOLEAN);
  public static final Operation IS_JSON =
      Definition.of(
          "isJson",
          1,
          use -> use.call(Kernel.of(JsonPath.class, "isJson"), DataType.BOOLEAN, use.text(0)));

  private Json() {}

  private static Operation byPath(String name, DataType result) {
    return Definition.of(
        name,
        2,
        use -> {
          JsonPath path = use.checked(() -> JsonPath.parse(use.constantText(1)));
          Kernel kernel = Kernel.of(JsonPath.class, name).withContext(path).failing(true);
          return use.callShowing(use.get(1), kernel, result, use.text(0));
        });
  }
}
