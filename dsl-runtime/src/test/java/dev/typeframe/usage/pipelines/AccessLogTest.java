package dev.typeframe.usage.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static dev.typeframe.Functions.count;
import static dev.typeframe.Functions.not;
import static dev.typeframe.Functions.when;
import static java.time.temporal.ChronoUnit.HOURS;

import dev.typeframe.Schema;
import dev.typeframe.flink.FlinkSession;
import dev.typeframe.usage.Sessions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The hours in which a part of a site failed its visitors, from the logs of two servers. */
class AccessLogTest {
  enum Health {
    DOWN,
    SHAKY
  }

  @Schema
  record Hit(Instant at, String client, String url, int status, Map<String, String> headers) {}

  @Schema
  record Blocked(String client) {}

  @Schema
  record Slot(Instant hour, String section) {}

  @Schema
  record Outage(Slot slot, long visitors, double errorRate, Health health) {}

  private static Hit hit(String time, String client, String url, int status, String agent) {
    return new Hit(
        Instant.parse("2026-05-01T" + time + ":00Z"), client, url, status, Map.of("agent", agent));
  }

  private static HitFrame withoutRobots(HitFrame hits) {
    return hits.filter(h -> not(h.headers.get("agent").orElse("").lower().contains("bot")));
  }

  @Test
  void findsOutages() {
    FlinkSession flink = Sessions.local();
    Hit mirrored = hit("09:10", "a", "/Shop/cart?x=1", 500, "Fox");
    HitFrame east =
        flink.fromRecords(
            HitFrame.SCHEMA,
            List.of(
                mirrored,
                hit("09:20", "b", "/shop?y", 200, "Fox"),
                hit("09:30", "c", "/shop", 500, "WebBot")));
    HitFrame west =
        flink.fromRecords(
            HitFrame.SCHEMA,
            List.of(
                mirrored,
                hit("09:40", "x", "/shop", 500, "Fox"),
                hit("10:05", "a", "/help/faq", 503, "Fox"),
                hit("10:06", "a", "/", 200, "Fox")));
    BlockedFrame blocked = flink.fromRecords(BlockedFrame.SCHEMA, List.of(new Blocked("x")));

    List<Outage> outages =
        east.union(west)
            .pipe(AccessLogTest::withoutRobots)
            .antiJoin(blocked, (h, b) -> h.client.eq(b.client))
            .select(h -> h.withUrl(h.url.lower()))
            .withColumn(h -> h.url.extract("^/([a-z]+)", 1).orElse("home"))
            .groupBy((h, section) -> SlotFrame.row().hour(h.at.truncatedTo(HOURS)).section(section))
            .agg(
                (slot, h, section) -> {
                  var rate = count(h.status.ge(500)).dividedBy(count());
                  return OutageFrame.row()
                      .slot(slot)
                      .visitors(h.client.countDistinct())
                      .errorRate(rate)
                      .health(when(rate.gt(0.9), Health.DOWN).otherwise(Health.SHAKY));
                })
            .filter(o -> o.errorRate.gt(0))
            .sort(o -> o.health, o -> o.slot.hour)
            .limit(5)
            .collect();

    assertThat(outages)
        .containsExactly(
            new Outage(new Slot(Instant.parse("2026-05-01T10:00:00Z"), "help"), 1, 1, Health.DOWN),
            new Outage(
                new Slot(Instant.parse("2026-05-01T09:00:00Z"), "shop"), 2, 0.5, Health.SHAKY))
        .inOrder();
  }
}
