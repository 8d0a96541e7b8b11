/** The smallest whole program: read, join, group and print. */
@NullMarked
package dev.typeframe.samples.quickstart;

import org.jspecify.annotations.NullMarked;
