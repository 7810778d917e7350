package org.lexstream.kafka;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The end of one partition's log on disk: the base offset of its last segment, and the size of that segment's file. */
public record LogTail(
        @JsonProperty("baseOffset") long baseOffset,
        @JsonProperty("bytes") long byteCount) {
    private static final String SEGMENT_SUFFIX = ".log";
    private static final int SEGMENT_NAME_DIGITS = 20;
    /** The tail of a partition that has no segment. */
    private static final LogTail MISSING = new LogTail(-1, 0);

    /** Reads the tails of the user topics under {@code logDirectory}, by partition name. No broker may be running. */
    public static Map<String, LogTail> readAll(Path logDirectory) {
        Map<String, LogTail> tails = new HashMap<>();
        for (Path directory : listEntries(logDirectory)) {
            String name = directory.getFileName().toString();
            if (name.matches("(?!__cluster_metadata).+-\\d+")) {
                tails.put(name, read(directory));
            }
        }
        return tails;
    }

    static LogTail read(Path partitionDirectory) {
        return listEntries(partitionDirectory).stream()
                .filter(file -> file.toString().endsWith(SEGMENT_SUFFIX))
                .max(Comparator.naturalOrder())
                .map(file -> new LogTail(
                        Long.parseLong(file.getFileName().toString().replace(SEGMENT_SUFFIX, "")),
                        file.toFile().length()))
                .orElse(MISSING);
    }

    String getSegmentFileName() {
        return StringUtils.leftPad(Long.toString(baseOffset), SEGMENT_NAME_DIGITS, '0') + SEGMENT_SUFFIX;
    }

    private static List<Path> listEntries(Path directory) {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList();
        } catch (NoSuchFileException _) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the name of a partition whose tail in {@code current} precedes its tail in {@code earlier}. */
    public static Optional<String> findTruncatedPartition(Map<String, LogTail> earlier, Map<String, LogTail> current) {
        Comparator<LogTail> byPosition =
                Comparator.comparingLong(LogTail::baseOffset).thenComparingLong(LogTail::byteCount);
        return earlier.entrySet().stream()
                .filter(tail -> byPosition.compare(current.getOrDefault(tail.getKey(), MISSING), tail.getValue()) < 0)
                .map(Map.Entry::getKey)
                .min(Comparator.naturalOrder());
    }
}
