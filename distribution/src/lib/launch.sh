# The end of both launchers: runs the command line with "$@". JAVA_OPTS adds JVM options.
# The launcher sets $root, $classpath and $lib (this folder). $archives and $eager may be empty.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
if ! java_file=$(command -v "$java"); then
  echo "inlay: Java 17 or later is needed, and $java was not found" >&2
  exit 1
fi

# In the C locale, which containers default to, Java cannot open a file with a non-ASCII name.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in C | POSIX) export LC_ALL=C.UTF-8 ;; esac

main=org.inlay.cli.Inlay
# The JVM would log to standard output, where the results go.
common="-Xlog:disable -XX:+UseParallelGC -Djava.awt.headless=true"
# A short job is over before the optimising compiler pays for itself.
short=-XX:TieredStopAtLevel=1

# A class-data archive halves the time to start. It fits only one Java and one set of jars, so it is
# named after them. The installation may be read-only, so it is kept in the user's cache.
archives=${archives:-${XDG_CACHE_HOME:-${HOME:-/nonexistent}/.cache}/inlay/classes}
stamp=$(IFS=: && { TZ=UTC LC_ALL=C ls -dilLn "$java_file" $classpath 2>&1 || true; } | cksum)
archive=$archives/inlay-${stamp%% *}.jsa

# Prints the classes that a small run of a command loads. JAI's are left out: they are compiled for
# Java 1.3, and Java 17 can crash on finding such a class in an archive (JDK-8302795).
list_classes() {
  "$java" "-XX:DumpLoadedClassList=$scratch/run.txt" $short $common -cp "$classpath" $main \
    "$@" >/dev/null 2>&1 </dev/null || true
  sed -e 's/ id: .*//' -e '/javax.media/d' -e '/com.sun.media/d' "$scratch/run.txt"
}

# The archive is static, since a dynamic one leaves out classes compiled for Java 5, as picocli's
# are. If Java cannot write it, it is left empty, and not tried again.
make_archive() {
  if [ -t 2 ]; then echo "inlay: taking a few seconds to make later starts faster" >&2; fi
  scratch=$(mktemp -d "$archives/inlay-XXXXXX") && touch "$scratch/run.txt" || return
  {
    list_classes partition "$root"/test-data/*.parquet -o "$scratch/dataset"
    list_classes query "$scratch/dataset" --bbox 2,48,3,49 --format geojson
    list_classes query "$scratch/dataset" --where "DWITHIN(geometry, POINT(2 48), 9, kilometers)"
  } | awk '!seen[$0]++' >"$scratch/classes.txt"
  "$java" -Xshare:dump "-XX:SharedClassListFile=$scratch/classes.txt" \
    "-XX:SharedArchiveFile=$scratch/inlay.jsa" $common -cp "$classpath" >/dev/null 2>&1 &&
    mv -f "$scratch/inlay.jsa" "$archive" || touch "$archive"
  rm -rf "$scratch"
  find "$archives" -maxdepth 1 -name 'inlay-*' -atime +30 -exec rm -rf {} +
}

# Unless $eager is set, that waits for the second run: in a container, every run may be the first.
if [ ! -f "$archive" ] && mkdir -p "$archives" 2>/dev/null && [ -w "$archives" ]; then
  if [ -n "$eager" ] || [ -f "$archive.due" ]; then make_archive; else touch "$archive.due"; fi || true
fi

# Prints the JVM's option for the size that follows --memory, if the JVM takes that size.
heap_option() {
  size= previous=
  for argument; do
    case $previous:$argument in --memory:* | *:--memory=*) size=${argument#--memory=} ;; esac
    previous=$argument
  done
  size=${size%[bB]}
  size=${size%[iI]}
  case $size in
    0* | *[!0-9]*?) ;;
    ??*[mM] | ?*[gG]) echo "-Xmx$size" ;;
  esac
}

# Whether the command's one input is a Parquet file of less than so many megabytes.
has_input_under() {
  case ${3:-}:${4:-} in
    [!-]*.parquet:-*) [ -n "$(find -H "$3" -prune -type f -size "-$(($1 * 2000))" 2>/dev/null)" ] ;;
    *) false ;;
  esac
}

options=
case ${1:-} in
  partition | delete | compact)
    options=$(heap_option "$@")
    # A heap of a chosen size is mostly small, and its young generation must still hold input pages.
    case "$options ${JAVA_OPTS:-}" in *-Xmx*) options="$options -XX:NewRatio=4" ;; esac
    # The work of an upsert depends on the dataset, however small its input is.
    case " $* " in
      *" --upsert "*) ;;
      *) if has_input_under 50 "$@"; then options="$options $short"; fi ;;
    esac
    set -- "@$lib/partition.options" $options ${JAVA_OPTS:-} $main "$@"
    ;;
  query)
    # The optimising compiler is kept for the loops of a long scan, which a box seldom needs.
    case " $* " in
      *" --bbox"[\ =]*) options=$short ;;
      *) options="-XX:Tier4InvocationThreshold=200000 -XX:Tier4CompileThreshold=200000
        -XX:Tier4BackEdgeThreshold=300000" ;;
    esac
    # This maps the archive at its own address, which spares rewriting every pointer in it.
    set -- -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 -XX:-UsePerfData \
      $options ${JAVA_OPTS:-} $main "$@"
    ;;
  *)
    if [ "${1:-}" = bin ] && has_input_under 500 "$@"; then options=$short; fi
    set -- $options ${JAVA_OPTS:-} $main "$@"
    ;;
esac
if [ -s "$archive" ]; then set -- "-XX:SharedArchiveFile=$archive" "$@"; fi
if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then set -- -Dinlay.terminal=true "$@"; fi
exec "$java" $common "-Dinlay.root=$root" -cp "$classpath" "$@"
