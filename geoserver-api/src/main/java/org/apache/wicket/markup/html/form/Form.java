package org.apache.wicket.markup.html.form;

public class Form<T> {
  private Form() {}
}
