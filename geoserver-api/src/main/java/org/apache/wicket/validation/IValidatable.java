package org.apache.wicket.validation;

public interface IValidatable<T> {
  T getValue();

  void error(IValidationError error);
}
