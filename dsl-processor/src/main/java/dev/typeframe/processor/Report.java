package dev.typeframe.processor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;

/** What is wrong with one record. It is held back until the record is known not to be deferred. */
final class Report {
  /** A declaration that messages can name and point at. */
  record Place(String name, Element element) {}

  private record Finding(Element element, String message) {}

  private final List<Finding> findings = new ArrayList<>();
  private boolean unresolved;

  void add(Place place, Problem problem, Object... details) {
    Object[] arguments = Stream.concat(Stream.of(place.name()), Stream.of(details)).toArray();
    findings.add(new Finding(place.element(), problem.describe(arguments)));
    unresolved |= problem == Problem.UNRESOLVED;
  }

  boolean isEmpty() {
    return findings.isEmpty();
  }

  /** Returns whether something is missing that another processor may yet generate. */
  boolean isUnresolved() {
    return unresolved;
  }

  void printTo(Messager messager) {
    findings.forEach(
        finding ->
            messager.printMessage(Diagnostic.Kind.ERROR, finding.message(), finding.element()));
  }
}
