package dev.typeframe.flink.internal.lowering;

import java.time.ZoneId;

/**
 * What a session asks of its engine.
 *
 * @param directHost whether small plans may run on the calling thread
 * @param streaming whether even plans with only bounded sources run in streaming mode
 */
public record EngineSettings(
    ZoneId zone, boolean tableRouteOnly, boolean directHost, boolean streaming) {}
