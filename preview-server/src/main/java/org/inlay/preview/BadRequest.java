package org.inlay.preview;

/** A request that the client has to change, with the OGC exception code that says how. */
final class BadRequest extends IllegalArgumentException {
  static final String NOT_FOUND = "NotFound";

  private static final long serialVersionUID = 1;

  final String code;

  BadRequest(String code, String message) {
    super(message);
    this.code = code;
  }

  static BadRequest invalid(String message) {
    return new BadRequest("InvalidParameterValue", message);
  }
}
