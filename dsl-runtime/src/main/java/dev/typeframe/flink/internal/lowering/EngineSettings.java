package dev.typeframe.flink.internal.lowering;

import java.time.ZoneId;

/**
 * What a session asks of its engine.
 *
 * @param directHost whether small plans may run on the calling thread
 */
public record EngineSettings(ZoneId zone, boolean tableRouteOnly, boolean directHost) {}
