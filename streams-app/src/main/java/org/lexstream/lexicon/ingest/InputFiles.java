package org.lexstream.lexicon.ingest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.lexstream.io.BadInputException;

/** Finds and opens the files that {@code ingest} reads. */
public final class InputFiles {
    /** The path that denotes standard input. */
    public static final Path STANDARD_INPUT = Path.of("-");

    private static final Pattern COMPRESSION_EXTENSION = Pattern.compile("(?i)\\.(gz|bz2|xz|zst|zstd|lz4)$");
    private static final Pattern CORPUS_METADATA_FILE =
            Pattern.compile("(?i)(readme|licen[cs]e|copying|notice|changelog|stats)\\.(txt|html?|xml)");
    private static final Pattern HIDDEN_PATH = Pattern.compile("(^|/)(\\.|__MACOSX)");
    private static final int MAX_REPORTED_FILES = 100;

    private InputFiles() {}

    /**
     * Expands {@code paths} to files. A directory is searched recursively in sorted order; its files of unknown format
     * are skipped and reported to {@code messageHandler}.
     */
    public static List<Path> listFiles(List<Path> paths, IngestOptions options, Consumer<String> messageHandler)
            throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                int skippedCount = 0;
                for (Path file : listVisibleFiles(path)) {
                    if (options.format() != null || isCorpusFile(file)) {
                        files.add(file);
                    } else {
                        skippedCount++;
                        if (skippedCount <= MAX_REPORTED_FILES) {
                            messageHandler.accept(file + ": skipped; the file name does not match a corpus format");
                        }
                    }
                }
                if (skippedCount > MAX_REPORTED_FILES) {
                    messageHandler.accept("%s: %d such files were skipped in all".formatted(path, skippedCount));
                }
            } else if (path.equals(STANDARD_INPUT) || Files.isReadable(path)) {
                files.add(path);
            } else {
                throw new BadInputException(path + (Files.exists(path) ? " cannot be read" : " does not exist"));
            }
        }
        if (files.isEmpty()) {
            throw new BadInputException("no input file found in " + paths + "; specify the format with --format");
        }
        return files;
    }

    private static List<Path> listVisibleFiles(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(Files::isRegularFile)
                    .filter(file -> !HIDDEN_PATH
                            .matcher(directory.relativize(file).toString())
                            .find())
                    .sorted()
                    .toList();
        }
    }

    private static boolean isCorpusFile(Path file) {
        String fileName = getUncompressedName(file);
        return InputFormat.fromFileName(fileName) != null
                && !CORPUS_METADATA_FILE.matcher(fileName).matches();
    }

    /** Also true for a pipe or a device, which {@link Files#isRegularFile} excludes. */
    public static boolean isReadableFile(Path path) {
        return Files.isReadable(path) && !Files.isDirectory(path);
    }

    static String getUncompressedName(Path file) {
        return file.equals(STANDARD_INPUT)
                ? "stdin"
                : COMPRESSION_EXTENSION.matcher(file.getFileName().toString()).replaceFirst("");
    }

    /**
     * Returns a decompressing stream if {@code in} starts with a known compression signature, and otherwise {@code in}.
     */
    public static InputStream decompress(BufferedInputStream in) throws IOException {
        String compression;
        try {
            compression = CompressorStreamFactory.detect(in);
        } catch (CompressorException _) {
            return in;
        }
        // The zlib signature is the letter x and one more byte, which plain text can also start with.
        return compression.equals(CompressorStreamFactory.DEFLATE)
                ? in
                : BoundedDecompressionStream.open(compression, in);
    }
}
