package org.inlay.core.dataset;

import java.util.List;
import java.util.Set;
import org.inlay.core.DataException;
import org.inlay.core.dataset.DatasetFiles.Member;
import org.inlay.core.index.FileIdentity;
import org.inlay.core.index.Index;
import org.inlay.core.storage.FileInfo;
import org.jspecify.annotations.Nullable;

/**
 * A dataset's files as one listing shows them.
 *
 * @param members in the order of their ids, with those that the index lists and that are missing
 * @param leftovers retired files that are still there
 * @param retired the files that the dataset's own index calls retired, whether there or not
 * @param unfinished the fault of a file that is left out because it is still being written
 */
public record Contents(
    Listing listing,
    List<Member> members,
    List<FileInfo> leftovers,
    Set<FileIdentity> retired,
    @Nullable DataException unfinished) {

  /** The index that speaks for the members without a schema. */
  public Index index() {
    return listing.used().index();
  }

  public Contents withoutMissing() {
    List<Member> present = members.stream().filter(file -> !file.stored().isMissing()).toList();
    return new Contents(listing, present, leftovers, retired, unfinished);
  }

  public void requireData(DatasetLocation source) throws DataException {
    if (members.isEmpty() && unfinished != null) {
      throw unfinished;
    }
    if (members.isEmpty()) {
      source.requireFolder();
      throw new DataException(
          source.location(),
          index().files().isEmpty() && !retired.isEmpty()
              ? "`inlay partition` has not finished here; wait, or run it again"
              : "no Parquet files");
    }
  }
}
