package org.inlay.core.remote;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.inlay.core.StorageException;
import org.inlay.core.storage.FileInfo;
import org.inlay.core.storage.Storage;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** Lists the objects below a prefix, page by page. The SDK's faults pass through. */
record S3Listing(S3Client client, RemoteUri root) {
  List<FileInfo> files(String folder) throws IOException {
    String prefix = root.resolve(folder).folderPath();
    List<FileInfo> files = new ArrayList<>();
    for (ListObjectsV2Response page : pages(prefix, null)) {
      requireWhole(page);
      for (S3Object object : page.contents()) {
        if (isVisible(object.key().substring(prefix.length()))) {
          String name = object.key().substring(root.folderPath().length());
          files.add(S3Responses.version(name, object.size(), object.lastModified(), object.eTag()));
        }
      }
    }
    return files;
  }

  List<String> children() throws IOException {
    String prefix = root.folderPath();
    List<String> keys = new ArrayList<>();
    for (ListObjectsV2Response page : pages(prefix, "/")) {
      requireWhole(page);
      page.contents().forEach(object -> keys.add(object.key()));
      page.commonPrefixes().forEach(folder -> keys.add(folder.prefix()));
    }
    return keys.stream()
        .map(key -> key.substring(prefix.length()).replaceFirst("/$", ""))
        .filter(S3Listing::isVisible)
        .distinct()
        .sorted()
        .toList();
  }

  /** The SDK takes an empty answer for an empty page, and a missing token for the last one. */
  private void requireWhole(ListObjectsV2Response page) throws StorageException {
    if (page.isTruncated() == null
        || (page.isTruncated() && page.nextContinuationToken() == null)) {
      throw new StorageException(root.toString(), "the listing is incomplete");
    }
  }

  /** Consoles and Hadoop mark a folder with an empty object whose key ends in a slash. */
  private static boolean isVisible(String name) {
    return Arrays.stream(name.split("/", -1))
        .noneMatch(part -> part.isEmpty() || Storage.isHidden(part));
  }

  private Iterable<ListObjectsV2Response> pages(String prefix, @Nullable String delimiter) {
    return client.listObjectsV2Paginator(
        list ->
            list.bucket(root.authority())
                .prefix(prefix)
                .delimiter(delimiter)
                .encodingType(EncodingType.URL)
                .overrideConfiguration(RetryPolicy::limitRead));
  }
}
