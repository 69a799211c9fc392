package org.inlay.datastore;

import static org.inlay.datastore.InlayDataStoreFactory.optional;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.geotools.api.data.DataAccessFactory.Param;
import org.geotools.api.data.Parameter;
import org.inlay.core.remote.S3Settings;

/** How GeoServer shows the parameters that {@link S3Settings} reads. */
final class S3Params {
  static final List<Param> ALL =
      List.of(
          new Param(
              S3Settings.AUTH,
              String.class,
              "For s3://: anonymous, keys (those below), or chain (this server's own AWS credentials)",
              false,
              "anonymous",
              // GeoServer sorts the list in place.
              Map.of(Parameter.OPTIONS, new ArrayList<>(List.of("anonymous", "chain", "keys")))),
          secret(S3Settings.ACCESS_KEY, "With s3_auth=keys: the access key id"),
          secret(S3Settings.SECRET_KEY, "With s3_auth=keys: the secret access key"),
          secret(S3Settings.SESSION_TOKEN, "With temporary keys: their session token"),
          optional(
              S3Settings.PROFILE,
              String.class,
              "With s3_auth=chain: an AWS profile of this server. Leave empty for the standard chain"),
          optional(
              S3Settings.REGION,
              String.class,
              "The bucket's region, such as us-west-2. Leave empty for AWS_REGION, or to have Amazon S3 tell it"),
          optional(
              S3Settings.ENDPOINT,
              String.class,
              "For a service other than Amazon S3: its address, such as https://minio.example.org"),
          optional(
              S3Settings.PATH_STYLE,
              Boolean.class,
              "Name the bucket in the path and not in the host, as most self-hosted services need"),
          optional(
              S3Settings.REQUESTER_PAYS,
              Boolean.class,
              "Accept the charges of a requester-pays bucket"));

  private S3Params() {}

  private static Param secret(String key, String help) {
    return new Param(key, String.class, help, false, null, Map.of(Parameter.IS_PASSWORD, true));
  }
}
