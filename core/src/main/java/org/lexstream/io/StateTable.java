package org.lexstream.io;

/** A typed table that one task owns. The task reads its own writes at once; they commit with its input. */
public interface StateTable<K, V> extends ReadOnlyTable<K, V>, TableWriter<K, V> {}
