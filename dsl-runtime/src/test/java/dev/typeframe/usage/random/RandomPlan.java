package dev.typeframe.usage.random;

/** A generated pipeline, and whether its rows have one right order. */
record RandomPlan(Table result, boolean ordered) {}
