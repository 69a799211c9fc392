package org.inlay.geoserver;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import org.apache.wicket.markup.html.form.Form;
import org.apache.wicket.markup.html.panel.Panel;
import org.apache.wicket.model.IModel;
import org.apache.wicket.validation.IValidatable;
import org.apache.wicket.validation.IValidator;
import org.apache.wicket.validation.ValidationError;
import org.geoserver.web.data.store.DefaultDataStoreEditPanel;
import org.geoserver.web.data.store.ParamInfo;
import org.geoserver.web.data.store.panel.ParamPanel;
import org.inlay.datastore.PathParam;

/**
 * GeoServer's own store form, with a check of what is typed into its file fields. Such a field
 * drops the scheme and the host of an address, so the store would see only a local path.
 */
public final class StoreForm extends DefaultDataStoreEditPanel {
  public StoreForm(String id, Form<?> form) {
    super(id, form);
  }

  @Override
  protected Panel getInputComponent(
      String id, IModel<Map<String, Serializable>> values, ParamInfo parameter) {
    Panel panel = super.getInputComponent(id, values, parameter);
    if (parameter.getBinding() == File.class) {
      ((ParamPanel<?>) panel).getFormComponent().add(new LocalPathCheck(parameter.getName()));
    }
    return panel;
  }

  private record LocalPathCheck(String key) implements IValidator<Object> {
    @Override
    public void validate(IValidatable<Object> field) {
      try {
        PathParam.toFile(key, field.getValue().toString());
      } catch (IOException e) {
        field.error(new ValidationError(String.valueOf(e.getMessage())));
      }
    }
  }
}
