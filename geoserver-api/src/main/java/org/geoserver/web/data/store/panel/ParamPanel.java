package org.geoserver.web.data.store.panel;

import org.apache.wicket.markup.html.form.FormComponent;

public interface ParamPanel<T> {
  FormComponent<T> getFormComponent();
}
