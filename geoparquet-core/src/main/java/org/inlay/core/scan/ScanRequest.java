package org.inlay.core.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.inlay.core.dataset.Snapshot;
import org.inlay.core.filter.Condition;
import org.inlay.core.filter.Constant;
import org.inlay.core.filter.IdMatch;
import org.inlay.core.memory.MemoryBudget;
import org.inlay.core.memory.WorkingSet;
import org.inlay.core.prune.Pruner;
import org.inlay.core.read.DataFile;

/** The rows of one version of a dataset that pass a condition, and where to record the work. */
public record ScanRequest(Snapshot snapshot, Condition condition, Plan plan) {
  public ScanRequest(Snapshot snapshot) {
    this(snapshot, Constant.ALWAYS, new Plan());
  }

  /** Those of the rows that are in one file. */
  public ScanRequest within(DataFile file) {
    IdMatch ids = IdMatch.between(file.entry().firstId(), file.entry().endId());
    return where(Condition.and(List.of(ids, condition)));
  }

  /** Starts a scan's plan: the files that neither their boxes nor a lookup rule out. */
  List<Pruner.Root> files() throws IOException {
    plan.start();
    Condition narrowed = snapshot.withLookups(condition, plan.io());
    List<DataFile> files = snapshot.filesFor(narrowed);
    List<Pruner.Root> roots = new ArrayList<>(files.size());
    for (DataFile file : files) {
      roots.add(new Pruner.Root(file, Pruner.Root.WHOLE_FILE, narrowed));
    }
    plan.files().considered += snapshot.files().size();
    return roots;
  }

  /** Accounts for the memory of one step of the request. The caller closes it. */
  public WorkingSet newWorkingSet() {
    return new WorkingSet(MemoryBudget.shared(), snapshot.location());
  }

  public ScanRequest where(Condition other) {
    return new ScanRequest(snapshot, other, plan);
  }
}
