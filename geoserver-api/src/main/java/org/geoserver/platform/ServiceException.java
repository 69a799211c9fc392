package org.geoserver.platform;

public class ServiceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public ServiceException(String message) {}

  public ServiceException(String message, String code) {}
}
