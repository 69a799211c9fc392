package org.apache.wicket.validation;

public final class ValidationError implements IValidationError {
  public ValidationError(String message) {}
}
