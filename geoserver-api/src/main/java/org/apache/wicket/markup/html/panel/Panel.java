package org.apache.wicket.markup.html.panel;

public abstract class Panel {
  private Panel() {}
}
