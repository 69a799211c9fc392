package org.geoserver.web.data.store;

import java.io.Serializable;
import java.util.Map;
import org.apache.wicket.markup.html.form.Form;
import org.apache.wicket.markup.html.panel.Panel;
import org.apache.wicket.model.IModel;

public class DefaultDataStoreEditPanel {
  public DefaultDataStoreEditPanel(String id, Form<?> form) {}

  protected native Panel getInputComponent(
      String id, IModel<Map<String, Serializable>> values, ParamInfo parameter);
}
