package org.inlay.core.storage;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.inlay.core.StorageException;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one remote file, in small blocks. A block is fetched once for all who want it, and
 * can be found for as long as the cache or any request holds it. All blocks come from one version
 * of the file. Thread-safe.
 */
final class RemoteBlockCache {
  static final int SIZE = 8 << 10;

  /** Longer runs are split, to arrive over several connections. */
  private static final int PER_REQUEST = (4 << 20) / SIZE;

  /** Weak, because a full cache may drop a block between its arrival and its use. */
  private static final Map<Key, Block> LIVE =
      Caffeine.newBuilder().weakValues().executor(Runnable::run).<Key, Block>build().asMap();

  private final StoredFile file;
  private final RemoteStorage storage;
  private final StoredFile.Owner owner;

  /** Null until the first answer, where no listing has told the server's name for the version. */
  private final AtomicReference<@Nullable FileInfo> pinned = new AtomicReference<>();

  private record Key(RemoteBlockCache file, int number) {}

  static final class Block extends CompletableFuture<byte[]> {}

  /** The blocks from {@code first} up to {@code end}. */
  record Run(int first, int end) {
    static Run covering(long offset, long length) {
      return new Run((int) (offset / SIZE), Math.toIntExact((offset + length - 1) / SIZE + 1));
    }

    int size() {
      return end - first;
    }
  }

  RemoteBlockCache(StoredFile file, RemoteStorage storage, StoredFile.Owner owner) {
    this.file = file;
    this.storage = storage;
    this.owner = owner;
    if (storage.canList() || file.info().etag() != null) {
      pinned.set(file.info());
    }
  }

  byte[] read(long offset, int length, IoCounters io) throws IOException {
    byte[] bytes = new byte[length];
    if (length == 0) {
      return bytes;
    }
    int copied = 0;
    String location = file.location();
    for (Block block : request(Run.covering(offset, length), io)) {
      int from = (int) ((offset + copied) % SIZE);
      int count = Math.min(SIZE - from, length - copied);
      System.arraycopy(RemoteStorage.await(block, location), from, bytes, copied, count);
      copied += count;
    }
    return bytes;
  }

  /** A block that has arrived or is on its way. */
  @Nullable Block find(int number) {
    Block block = LIVE.get(new Key(this, number));
    return block == null || block.isCompletedExceptionally() ? null : block;
  }

  /** Tells the cache that the block is of use. */
  void keep(int number, Block block) {
    owner.keep(file, number, block, SIZE);
  }

  /** The blocks of a run, having sent for those that nobody else has. It does not wait. */
  synchronized List<Block> request(Run run, IoCounters io) {
    List<Block> blocks = new ArrayList<>(run.size());
    for (int number = run.first; number < run.end; ) {
      Block block = find(number);
      int end = number + 1;
      while (block == null && end < Math.min(run.end, number + PER_REQUEST) && find(end) == null) {
        end++;
      }
      blocks.addAll(block == null ? send(number, end, io) : List.of(block));
      number = end;
    }
    return blocks;
  }

  /** The blocks can be found only once a worker has them, so nobody waits for ones never sent. */
  private List<Block> send(int first, int end, IoCounters io) {
    List<Block> blocks = Stream.generate(Block::new).limit((long) end - first).toList();
    long offset = (long) first * SIZE;
    int length = (int) Math.min((long) blocks.size() * SIZE, file.size() - offset);
    io.count(length);
    storage.workers().execute(() -> fill(first, blocks, offset, length));
    for (int number = first; number < end; number++) {
      LIVE.put(new Key(this, number), blocks.get(number - first));
    }
    return blocks;
  }

  private void fill(int first, List<Block> blocks, long offset, int length) {
    try {
      byte[] bytes = fetch(offset, length);
      for (int i = 0; i < blocks.size(); i++) {
        keep(first + i, blocks.get(i));
        blocks
            .get(i)
            .complete(Arrays.copyOfRange(bytes, i * SIZE, Math.min(length, (i + 1) * SIZE)));
      }
    } catch (IOException | RuntimeException | Error e) {
      // Whatever went wrong, those who wait must hear of it, and the next to ask must try afresh.
      if (e instanceof StorageException fault && fault.isGone() && !file.info().isOfAnyAge()) {
        owner.lost(file);
      }
      blocks.forEach(block -> block.completeExceptionally(e));
    }
  }

  private byte[] fetch(long offset, int length) throws IOException {
    FileInfo known = pinned.get();
    FetchedBytes answer = storage.fetch(known == null ? file.info() : known, offset, length);
    FileInfo sent = answer.version();
    boolean same = sent.size() == file.size();
    if (same && !file.info().isOfAnyAge()) {
      pinned.compareAndSet(null, sent);
      same = requireNonNull(pinned.get()).matches(sent);
    }
    if (!same) {
      throw StorageException.gone(file.location());
    }
    return answer.bytes();
  }
}
