package org.apache.wicket.validation;

import java.io.Serializable;

public interface IValidator<T> extends Serializable {
  void validate(IValidatable<T> field);
}
