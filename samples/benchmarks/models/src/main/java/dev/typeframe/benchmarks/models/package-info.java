/** Times model calls against a server on loopback. */
@NullMarked
package dev.typeframe.benchmarks.models;

import org.jspecify.annotations.NullMarked;
