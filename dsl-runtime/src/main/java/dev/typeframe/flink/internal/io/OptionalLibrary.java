package dev.typeframe.flink.internal.io;

import dev.typeframe.error.PlanException;

/**
 * A dependency that only some features need.
 *
 * @param className one of its classes
 */
public record OptionalLibrary(String coordinates, String className) {
  /**
   * Takes what the user is trying, such as "use Parquet".
   *
   * @throws PlanException if the library is not on the class path
   */
  public void require(String purpose) {
    try {
      Class.forName(className, false, OptionalLibrary.class.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new PlanException("To " + purpose + ", add the dependency " + coordinates + ".", e);
    }
  }
}
