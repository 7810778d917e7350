package org.lexstream.http.routes;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.lexstream.http.StaticFiles;

/** Locates the static files of the page and of its template library, lit-html. */
final class PageFiles {
    private static final String LIBRARY_METADATA = "/META-INF/maven/org.mvnpm/lit-html/pom.properties";
    private static final List<String> LIBRARY_MODULES = List.of(
            "lit-html.js", "directive.js", "directive-helpers.js", "directives/keyed.js", "directives/repeat.js");

    private PageFiles() {}

    /** The library's URLs have no version, so only the pom names it. */
    static StaticFiles locateFiles() {
        String libraryDirectory = "/META-INF/resources/_static/lit-html/" + readLibraryVersion() + "/";
        return new StaticFiles(
                "/org/lexstream/http/routes/page",
                LIBRARY_MODULES.stream()
                        .collect(Collectors.toMap(
                                module -> "/lit-html/" + module, module -> libraryDirectory + module)));
    }

    private static String readLibraryVersion() {
        try (InputStream in = requireNonNull(PageFiles.class.getResourceAsStream(LIBRARY_METADATA), LIBRARY_METADATA)) {
            Properties metadata = new Properties();
            metadata.load(in);
            return requireNonNull(metadata.getProperty("version"), "version in " + LIBRARY_METADATA);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + LIBRARY_METADATA, e);
        }
    }
}
