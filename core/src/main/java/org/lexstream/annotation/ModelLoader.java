package org.lexstream.annotation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import org.lexstream.io.BadInputException;

/** Loads the models and dictionaries that a language profile names. */
final class ModelLoader {
    interface Parser<T> {
        T parse(URL url) throws IOException;
    }

    private ModelLoader() {}

    /** Finds {@code location} on the class path, or else in the file system. */
    static URL locate(String location) {
        URL resource = ModelLoader.class.getResource(location.startsWith("/") ? location : '/' + location);
        if (resource != null) {
            return resource;
        }
        if (!Files.isReadable(Path.of(location))) {
            throw new BadInputException(
                    "the model %s of the language profile is neither a file nor on LEXSTREAM_CLASSPATH"
                            .formatted(location));
        }
        try {
            return Path.of(location).toUri().toURL();
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <T> T load(String location, Parser<T> parser) {
        try {
            return parser.parse(locate(location));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read the model " + location + ": " + e.getMessage(), e);
        }
    }
}
