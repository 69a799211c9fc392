package org.inlay.core.remote;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.utils.Md5Utils;

/** Streams an object to S3, in parts if it is large. Closing it uncommitted leaves nothing. */
final class S3Upload implements AutoCloseable {
  /** S3 takes up to 10,000 parts of at least 5 MiB. */
  private static final int PART_BYTES = 8 << 20;

  private final S3Client client;
  private final String bucket;
  private final String key;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final List<CompletedPart> parts = new ArrayList<>();
  private @Nullable String uploadId;

  S3Upload(S3Client client, String bucket, String key) {
    this.client = client;
    this.bucket = bucket;
    this.key = key;
  }

  OutputStream stream() {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        for (int done = 0; done < length; ) {
          if (pending.size() == PART_BYTES) {
            sendPart();
          }
          int count = Math.min(length - done, PART_BYTES - pending.size());
          pending.write(bytes, offset + done, count);
          done += count;
        }
      }
    };
  }

  private void sendPart() {
    if (uploadId == null) {
      uploadId = client.createMultipartUpload(ask -> ask.bucket(bucket).key(key)).uploadId();
    }
    byte[] bytes = pending.toByteArray();
    pending.reset();
    int number = parts.size() + 1;
    String etag =
        client
            .uploadPart(
                ask ->
                    ask.bucket(bucket)
                        .key(key)
                        .uploadId(uploadId)
                        .partNumber(number)
                        .contentMD5(Md5Utils.md5AsBase64(bytes)),
                body(bytes))
            .eTag();
    parts.add(CompletedPart.builder().partNumber(number).eTag(etag).build());
  }

  /**
   * @param ifMatch the ETag that the object being replaced must have, or null for any
   * @param ifNoneMatch "*" if there must be no such object yet, or else null
   */
  void commit(@Nullable String ifMatch, @Nullable String ifNoneMatch) {
    if (uploadId == null) {
      byte[] bytes = pending.toByteArray();
      client.putObject(
          ask ->
              ask.bucket(bucket)
                  .key(key)
                  .ifMatch(ifMatch)
                  .ifNoneMatch(ifNoneMatch)
                  .contentMD5(Md5Utils.md5AsBase64(bytes)),
          body(bytes));
      return;
    }
    sendPart();
    client.completeMultipartUpload(
        ask ->
            ask.bucket(bucket)
                .key(key)
                .uploadId(uploadId)
                .ifMatch(ifMatch)
                .ifNoneMatch(ifNoneMatch)
                .multipartUpload(whole -> whole.parts(parts)));
    uploadId = null;
  }

  /** Unlike {@code fromBytes}, it makes no copy. */
  private static RequestBody body(byte[] bytes) {
    return RequestBody.fromContentProvider(
        () -> new ByteArrayInputStream(bytes), bytes.length, "application/octet-stream");
  }

  @Override
  public void close() {
    if (uploadId != null) {
      client.abortMultipartUpload(ask -> ask.bucket(bucket).key(key).uploadId(uploadId));
    }
  }
}
