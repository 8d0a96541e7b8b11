package dev.typeframe.expr;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.lit;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.typeframe.error.PlanException;
import dev.typeframe.internal.function.SqlFunctions;
import dev.typeframe.types.DataType;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextTest {
  private final Evaluation on = new Evaluation();

  @Test
  void caseAndSpace() {
    on.check(on.of("iß").upper(), "ISS");
    on.check(on.of("IÉ").lower(), "ié");
    on.check(on.of(" \ta b\n").trim(), "a b");
    on.check(on.of(" a ").trimStart(), "a ");
    on.check(on.of(" a ").trimEnd(), " a");
    on.check(on.of("").isEmpty(), true);
    on.check(on.nullOf(DataType.STRING).upper(), "null", "STRING?");
    on.refuses(on.of(1).upper(), "is INT, but must be STRING");
  }

  @Test
  void positionsCountCodePoints() {
    Column text = on.of("a😀bc");
    on.check(text.length(), 4);
    on.check(text.toBytes().length(), 7);
    on.check(text.substring(1, 3), "😀b");
    on.check(text.substring(2), "bc");
    on.check(text.substring(-5, 99), "a😀bc");
    on.check(text.substring(3, 1), "");
    on.check(text.left(2), "a😀");
    on.check(text.right(3), "😀bc");
    on.check(text.right(-1), "");
    on.check(text.indexOf("b"), 2);
    on.check(text.indexOf("z"), -1);
    on.check(text.reverse(), "cb😀a");
    on.check(text.padStart(7, "😀x"), "😀x😀a😀bc");
    on.check(text.padEnd(5, "."), "a😀bc.");
    on.check(text.padEnd(2, "."), "a😀bc");
    on.check(text.split(""), List.of("a", "😀", "b", "c"));
  }

  @Test
  void plainTextIsNeverAPattern() {
    Column text = on.of("a.b..");
    on.check(text.split("."), List.of("a", "b", "", ""));
    on.check(text.replace(".", "$"), "a$b$$");
    on.check(text.replace("", "x"), "a.b..");
    on.check(text.contains(".*"), false);
    on.check(text.startsWith(on.of("a.")).and(text.endsWith("..")), true);
    on.check(text.concat("!").concat(text), "a.b..!a.b..");
    on.check(lit("?").concat(text), "?a.b..");
    on.check(text.concat(on.nullOf(DataType.STRING)), null);
    on.check(on.of("ab").repeat(2), "abab");
    on.fails(text.repeat(Integer.MAX_VALUE), "longer than 100 million");
    on.fails(text.padEnd(Integer.MAX_VALUE, "x"), "longer than 100 million");
  }

  @Test
  void likeAgreesWithARegularExpression() {
    Random random = new Random(3);
    for (int i = 0; i < 1500; i++) {
      Evaluation one = new Evaluation();
      String text = randomText(random, List.of("a", "b", "😀", "\n"));
      String pattern = randomText(random, List.of("a", "b", "😀", "%", "%", "_"));
      boolean expected = text.matches("(?s)" + pattern.replace("%", ".*").replace('_', '.'));
      one.check(one.of(text).like(pattern), expected);
      one.check(one.of(text).like(one.of(pattern)), expected);
    }
  }

  private static String randomText(Random random, List<String> alphabet) {
    return random
        .ints(random.nextInt(6), 0, alphabet.size())
        .mapToObj(alphabet::get)
        .collect(joining());
  }

  @Test
  void likeHasNoEscapeUnlessGivenOne() {
    on.check(on.of("a\\b").like("a\\_"), true);
    on.check(on.of("50%").like("%!%", '!'), true);
    on.check(on.of("505").like("%!%", '!'), false);
    on.check(on.of("a_!").like("_!_!!", '!'), true);
    on.refuses(on.of("a").like("a!", '!'), "ends in its escape");
  }

  @Test
  void regularExpressions() {
    Column text = on.of("a1 b22");
    on.check(text.matches("\\d+"), false);
    on.check(text.containsMatch("\\d+"), true);
    on.check(text.extract("b(\\d+)", 1), "22", "STRING?");
    on.check(text.extract("z", 0), null);
    on.check(text.extractAll("([a-z])\\d", 1), List.of("a", "b"));
    on.check(text.replaceAll("([a-z])(\\d+)", "$2$1"), "1a 22b");
    on.refuses(text.matches("("), "Unclosed group");
    on.refuses(text.extract("a", 1), "groups run from 0 to 0");
    on.refuses(text.replaceAll("(a)", "$2"), "groups run from 0 to 1");
    on.refuses(text.replaceAll("a", "$"), "group index is missing");
    on.fails(on.of("ab".repeat(500_000)).matches("(a|b)*"), "too long for a repeated group");
  }

  @Test
  void hashes() {
    Column text = on.of("abc");
    on.check(text.md5(), "900150983cd24fb0d6963f7d28e17f72");
    on.check(text.sha1(), "a9993e364706816aba3e25717850c26c9cd0d89d");
    on.check(text.sha256().left(16), "ba7816bf8f01cfea");
    on.check(text.toBytes().sha512().left(16), "ddaf35a193617aba");
    on.check(text.hex(), "616263");
    on.check(text.base64(), "YWJj");
  }

  @Test
  void jsonPaths() {
    Column json = on.of("{\"a\": [1.50, {\"b c\": \"x\\n\\u00e9\"}], \"n\": null, \"t\": true}");
    on.check(json.jsonValue("$.a[0]"), "1.50");
    on.check(json.jsonValue("$.a[1]['b c']"), "x\né");
    on.check(json.jsonValue("$.t"), "true");
    on.check(json.jsonValue("$.a"), null);
    on.check(json.jsonValue("$.n"), null);
    on.check(json.jsonValue("$.a[2].b"), null);
    on.check(json.jsonQuery("$.a[1]"), "{\"b c\": \"x\\n\\u00e9\"}");
    on.check(json.jsonExists("$.n"), true);
    on.check(json.jsonExists("$.b"), false);
    on.check(json.isJson(), true);
    on.refuses(json.jsonValue("a"), "a path is $");
    on.refuses(json.jsonValue("$.a[*]"), "a path is $");
    for (String bad :
        List.of("", "{", "[1,]", "01", "1.", "\"\\x\"", "{a:1}", "1 1", "[".repeat(9999))) {
      on.check(on.of(bad).isJson(), false);
      on.fails(on.of(bad).jsonValue("$"), "JSON");
    }
  }

  @Test
  void sqlNamesReachTheSameFunctions() {
    Column text = on.of("abcdef");
    on.check(new Column(Operands.apply(SqlFunctions.named("substring"), text, 2, 3)), "bcd");
    on.check(new Column(Operands.apply(SqlFunctions.named("SUBSTR"), text, 5)), "ef");
    on.refuses(new Column(Operands.apply(SqlFunctions.named("upper"), text, text)), "must be 1");
    assertThat(assertThrows(PlanException.class, () -> SqlFunctions.named("uper")))
        .hasMessageThat()
        .isEqualTo("No function 'uper'; did you mean 'UPPER'?");
  }
}
