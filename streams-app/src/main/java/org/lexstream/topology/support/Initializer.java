package org.lexstream.topology.support;

/** Tells NullAway that a method runs before any other, and sets the fields that the constructor cannot. */
public @interface Initializer {}
