package org.lexstream.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/** The archives of lexicons that were stored in each format. An archive never changes. */
public final class StoredLexicon {
    private StoredLexicon() {}

    /** Unpacks the archive of {@code format}. Its data directory becomes {@code directory/data}. */
    public static void unpackArchive(int format, Path directory) throws IOException {
        Path archive = Path.of("src/test/resources/lexicon-format-%d.tar.xz".formatted(format));
        try (var tar = new TarArchiveInputStream(new XZCompressorInputStream(Files.newInputStream(archive)))) {
            new Expander().expand(tar, directory);
        }
    }
}
