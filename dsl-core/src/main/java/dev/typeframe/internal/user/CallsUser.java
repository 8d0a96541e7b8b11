package dev.typeframe.internal.user;

import java.io.Serializable;

/** The context of a kernel that calls user code. */
public interface CallsUser extends Serializable {
  UserCode<?> code();
}
