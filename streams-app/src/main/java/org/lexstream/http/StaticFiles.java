package org.lexstream.http;

import java.util.Map;

/**
 * The files that a {@link WebServer} serves from the class path.
 *
 * @param directory absolute class path directory, served under {@code /}
 * @param libraryScripts absolute resource names by URL path. They are listed one by one, because Jetty cannot serve a
 *     directory from a jar that has no directory entries.
 */
public record StaticFiles(String directory, Map<String, String> libraryScripts) {}
