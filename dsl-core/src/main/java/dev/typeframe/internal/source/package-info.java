/** Where rows come from, described without any engine's classes. */
@NullMarked
package dev.typeframe.internal.source;

import org.jspecify.annotations.NullMarked;
