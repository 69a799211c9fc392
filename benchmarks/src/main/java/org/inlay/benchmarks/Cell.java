package org.inlay.benchmarks;

/**
 * Names one result of a benchmark by its place in the report: the table, the contender and the row.
 */
record Cell(String table, String contender, String row) {}
