package org.inlay.tools.partition;

/**
 * A finished data file.
 *
 * @param name its path in the dataset, without generation or extension
 */
public record WrittenFile(String name, long rows, long bytes) {}
