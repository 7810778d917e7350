package org.lexstream.protocol;

/** The key of a table that has one row. */
public enum SingletonKey {
    KEY
}
