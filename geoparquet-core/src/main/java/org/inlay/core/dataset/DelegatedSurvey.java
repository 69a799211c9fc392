package org.inlay.core.dataset;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.inlay.core.dataset.Catalog.Member;
import org.inlay.core.index.Index;
import org.inlay.core.index.IndexReader;
import org.inlay.core.read.FileEntry;

/** Replaces the entries of a dataset's files with those that a {@link Surveyor} makes. */
final class DelegatedSurvey {
  private DelegatedSurvey() {}

  static List<Member> run(Surveyor surveyor, List<Member> members, Predicate<Member> isDue)
      throws IOException {
    List<Surveyor.Task> tasks =
        members.stream()
            .filter(isDue)
            .map(member -> new Surveyor.Task(member.entry().name(), member.stored().info().name()))
            .toList();
    Iterator<byte[]> answers = surveyor.describe(tasks).iterator();
    List<Member> surveyed = new ArrayList<>();
    for (Member member : members) {
      surveyed.add(isDue.test(member) ? read(answers.next(), member) : member);
    }
    return surveyed;
  }

  private static Member read(byte[] answer, Member listed) throws IOException {
    Index index = IndexReader.parse(answer, listed.stored().location());
    FileEntry entry = index.files().get(0);
    if (!entry.fingerprint().equals(listed.entry().fingerprint())) {
      throw listed.stored().fault("it changed while it was being indexed");
    }
    return new Member(entry.withFirstId(listed.entry().firstId()), listed.stored(), index.schema());
  }
}
