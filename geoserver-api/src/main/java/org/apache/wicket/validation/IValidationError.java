package org.apache.wicket.validation;

public interface IValidationError {}
