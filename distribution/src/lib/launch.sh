# The end of both launchers: runs the command line with "$@". JAVA_OPTS adds JVM options.
# The launcher sets $root, $classpath, $lib (this folder) and $archives (a folder for the class archive).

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
archive=$archives/inlay.jsa

# Prints the classes that a small run of a command loads.
list_classes() {
  "$java" "-XX:DumpLoadedClassList=$scratch/run.txt" $short $common -cp "$classpath" $main \
    "$@" >/dev/null 2>&1 </dev/null || true
  sed 's/ id: .*//' "$scratch/run.txt"
}

# A class-data archive lets later runs start sooner. It is a static one, since a dynamic one leaves
# out classes compiled for Java 5, as picocli's are. If Java cannot write it, it is left empty.
if [ -w "$archives" ] && { [ ! -f "$archive" ] || [ "$java_file" -nt "$archive" ]; }; then
  scratch=$(mktemp -d "$archives/archive.XXXXXX")
  touch "$scratch/run.txt"
  {
    list_classes partition "$root"/test-data/*.parquet -o "$scratch/dataset"
    list_classes query "$scratch/dataset" --bbox 2,48,3,49 --format geojson
    list_classes query "$scratch/dataset" --where "DWITHIN(geometry, POINT(2 48), 9, kilometers)"
  } | awk '!seen[$0]++' >"$scratch/classes.txt"
  "$java" -Xshare:dump "-XX:SharedClassListFile=$scratch/classes.txt" \
    "-XX:SharedArchiveFile=$scratch/inlay.jsa" $common -cp "$classpath" >/dev/null 2>&1 || true
  touch "$scratch/inlay.jsa"
  mv -f "$scratch/inlay.jsa" "$archive"
  rm -r "$scratch"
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
    # The optimising compiler is kept for the loops of a long scan.
    set -- -XX:Tier4InvocationThreshold=200000 -XX:Tier4CompileThreshold=200000 \
      -XX:Tier4BackEdgeThreshold=300000 ${JAVA_OPTS:-} $main "$@"
    ;;
  *)
    if [ "${1:-}" = bin ] && has_input_under 500 "$@"; then options=$short; fi
    set -- $options ${JAVA_OPTS:-} $main "$@"
    ;;
esac
if [ -s "$archive" ]; then set -- "-XX:SharedArchiveFile=$archive" "$@"; fi
if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then set -- -Dinlay.terminal=true "$@"; fi
exec "$java" $common "-Dinlay.root=$root" -cp "$classpath" "$@"
