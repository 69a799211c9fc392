package org.apache.wicket.markup.html.form;

import org.apache.wicket.validation.IValidator;

public abstract class FormComponent<T> {
  private FormComponent() {}

  public final native FormComponent<T> add(IValidator<? super T> validator);
}
