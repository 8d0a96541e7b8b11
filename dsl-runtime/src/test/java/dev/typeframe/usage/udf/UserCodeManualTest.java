package dev.typeframe.usage.udf;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.col;

import dev.typeframe.DataFrame;
import dev.typeframe.Schema;
import dev.typeframe.Udf;
import dev.typeframe.ValueType;
import dev.typeframe.flink.FlinkFunctions;
import dev.typeframe.function.RowFunction;
import dev.typeframe.types.Row;
import dev.typeframe.usage.Sessions;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;

/** The examples of docs/user-code.md. */
public final class UserCodeManualTest {
  @Schema
  record Review(long id, String text, long likes) {}

  @Schema
  record Token(String token) {}

  @Schema
  record Score(long id, double score) {}

  static final class Fingerprint implements RowFunction<String, String> {
    private static final long serialVersionUID = 1L;
    private transient MessageDigest digest;

    @Override
    public void open() throws NoSuchAlgorithmException {
      digest = MessageDigest.getInstance("SHA-256");
    }

    @Override
    public String apply(String text) {
      return HexFormat.of().formatHex(digest.digest(text.getBytes(StandardCharsets.UTF_8)), 0, 4);
    }
  }

  /** Stands for a function that a team has already. */
  public static final class Initial extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public String eval(String text) {
      return text.substring(0, 1);
    }
  }

  private final ReviewFrame reviews =
      Sessions.local()
          .fromRecords(
              ReviewFrame.SCHEMA, List.of(new Review(1, "very good", 4), new Review(2, "abc", 9)));

  private static List<Token> tokens(String text) {
    return Pattern.compile(" ").splitAsStream(text).map(Token::new).toList();
  }

  @Test
  void lambdas() {
    ScoreFrame scores =
        reviews.map(ScoreFrame.SCHEMA, r -> new Score(r.id(), Math.sqrt((double) r.likes())));

    TokenFrame liked =
        reviews
            .joinLateral(TokenFrame.SCHEMA, r -> tokens(r.text()))
            .filter((r, t) -> r.likes.gt(5))
            .select((r, t) -> t);

    assertThat(scores.collect()).containsExactly(new Score(1, 2), new Score(2, 3));
    assertThat(liked.collect()).containsExactly(new Token("abc"));
  }

  @Test
  void batches() {
    ScoreFrame scores =
        reviews.mapBatches(
            ScoreFrame.SCHEMA,
            batch -> {
              LongBuffer likes = batch.longBuffer("likes");
              double[] score = new double[batch.size()];
              Arrays.setAll(score, row -> likes.get(row) / 10.0);
              return batch.withDoubles("score", score);
            });

    assertThat(scores.collect()).containsExactly(new Score(1, 0.4), new Score(2, 0.9));
  }

  @Test
  void functions() {
    var length = Udf.scalar(ValueType.STRING, ValueType.INT, String::length);
    var product = Udf.reduce(ValueType.LONG, (a, b) -> a * b);

    ReviewFrame wordy = reviews.filter(r -> length.apply(r.text).asInt().gt(5));
    DataFrame total = reviews.dynamic().agg(product.call(col("likes")).as("product"));

    assertThat(wordy.collect()).containsExactly(new Review(1, "very good", 4));
    assertThat(total.collect()).containsExactly(Row.of(36L));
  }

  @Test
  void classesAndFlinksFunctions() {
    var fingerprint = Udf.scalar(ValueType.STRING, ValueType.STRING, new Fingerprint());
    DataFrame initials =
        reviews.dynamic().withColumn("initial", FlinkFunctions.call(new Initial(), col("text")));

    assertThat(
            initials
                .filter(col("id").eq(2))
                .select(col("initial"), fingerprint.call(col("text")))
                .collect())
        .containsExactly(Row.of("a", "ba7816bf"));
  }
}
