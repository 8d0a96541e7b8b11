package dev.typeframe.usage.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.when;

import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** The calibrated readings that lie furthest from their sensor's own mean. */
class SensorTest {
  @Schema
  record Sample(String sensor, int minute, @Nullable Double raw, boolean fahrenheit) {}

  @Schema
  record Calibration(String sensor, double offset) {}

  @Schema
  record Celsius(String sensor, int minute, double degrees) {}

  @Schema
  record Normal(String sensor, double mean, double spread) {}

  @Schema
  record Alarm(String sensor, int minute) {}

  @Test
  void findsOutliers() {
    FlinkSession flink = Sessions.local();
    SampleFrame samples =
        flink.fromRecords(
            SampleFrame.SCHEMA,
            List.of(
                new Sample("roof", 1, 10.0, false),
                new Sample("roof", 2, 50.0, true),
                new Sample("roof", 3, Double.NaN, false),
                new Sample("roof", 4, 10.0, false),
                new Sample("roof", 5, 30.0, false),
                new Sample("cellar", 1, 8.0, false),
                new Sample("cellar", 2, null, false),
                new Sample("cellar", 3, 8.0, false)));
    CalibrationFrame calibrations =
        flink.fromRecords(CalibrationFrame.SCHEMA, List.of(new Calibration("roof", -1)));

    CelsiusFrame clean =
        samples
            .dropNull()
            .dropNan()
            .withColumn(s -> s.raw.orFail())
            .leftJoin(calibrations, (s, raw, c) -> s.sensor.eq(c.sensor))
            .select(
                (s, raw, c) ->
                    CelsiusFrame.row()
                        .sensor(s.sensor)
                        .minute(s.minute)
                        .degrees(
                            when(s.fahrenheit, raw.minus(32).dividedBy(1.8))
                                .otherwise(raw)
                                .plus(c.offset.orElse(0))));
    NormalFrame normal =
        clean
            .groupBy(c -> c.sensor)
            .agg(
                (sensor, c) ->
                    NormalFrame.row()
                        .sensor(sensor)
                        .mean(c.degrees.avg())
                        .spread(c.degrees.populationStddev()))
            .filter(n -> n.spread.gt(0));
    List<Alarm> alarms =
        clean
            .join(normal, (c, n) -> c.sensor.eq(n.sensor))
            .withColumn((c, n) -> c.degrees.minus(n.mean).abs().dividedBy(n.spread))
            .filter((c, n, score) -> score.gt(1.5))
            .topN(3, (c, n, score) -> score.desc())
            .select((c, n, score) -> c)
            .as(AlarmFrame.SCHEMA)
            .collect();

    assertThat(alarms).containsExactly(new Alarm("roof", 5));
  }
}
