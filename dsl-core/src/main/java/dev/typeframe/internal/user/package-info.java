/**
 * The user's functions on their way to the tasks: checked, copied, opened and closed. Start from
 * {@link dev.typeframe.internal.user.UserCode}.
 */
@NullMarked
package dev.typeframe.internal.user;

import org.jspecify.annotations.NullMarked;
