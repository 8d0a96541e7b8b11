package dev.typeframe.usage.random;

import java.util.List;

/**
 * A generated pipeline.
 *
 * @param statements the same steps in DuckDB, each of which fills a table
 * @param ordered whether the rows have one right order
 * @param mayFail whether the last step fails on some data; no other does
 */
record RandomPlan(Table result, List<String> statements, boolean ordered, boolean mayFail) {}
