package org.inlay.benchmarks;

/** The place of one figure: the heading of its table, its contender and its row. */
record Cell(String table, String contender, String row) {}
