package org.lexstream.conceptual.learning;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.AntonymList;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.dictionary.GlossParser;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.UsageLabels;
import org.lexstream.dictionary.WordNet;
import org.lexstream.io.Hashes;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;
import org.slf4j.LoggerFactory;

/**
 * A memory-mapped file of the headwords learned from WordNet.
 *
 * <p>Format: an 8-byte key, an 8-byte CRC32C of the rest, then a {@link HeadwordTable}. A file with another key or a bad
 * checksum is replaced, by a rename that leaves existing mappings valid.
 */
final class BaseLexiconCache {
    /** The key hashes the bytecode of these classes and their nested ones, so that a change invalidates the cache. */
    private static final List<Class<?>> FINGERPRINTED_CLASSES = Stream.of(
                    BaseLexiconCache.class,
                    HeadwordTableWriter.class,
                    BaseLexicon.class,
                    WordNetGraph.class,
                    WordNetVectorLearner.class,
                    WordNetLinkExtractor.class,
                    WordNetSignatureBuilder.class,
                    Signature.class,
                    VectorLearner.class,
                    TermResolver.class,
                    WeightedIdSet.class,
                    LexicalLinks.class,
                    ConceptVector.class,
                    VectorAccumulator.class,
                    AntonymList.class,
                    GlossParser.class,
                    UsageLabels.class,
                    GlossGrammar.class,
                    Synset.class,
                    WordNet.class,
                    Word.class)
            .<Class<?>>flatMap(host -> Stream.of(host.getNestMembers()))
            .sorted(Comparator.comparing(Class::getName))
            .toList();

    private static final int HEADER_BYTES = 2 * Long.BYTES;

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record EncodedTable(long key, byte[] bytes) {}

    /**
     * Memoizes the last learned result by key, so that a JVM that opens several new lexicons learns only once. Guarded
     * by the class lock.
     */
    private static SoftReference<@Nullable EncodedTable> lastLearned = new SoftReference<>(null);

    private BaseLexiconCache() {}

    /**
     * Returns the headwords from the {@link PrebuiltWordNetCache} or from {@code file}. If neither has a matching key,
     * calls {@code learner} and writes its result to {@code file}. A failed write is only logged.
     *
     * @param file the cache file, or null to write none
     * @param inputs a string that covers every input of {@code learner} except the code
     */
    static synchronized HeadwordTable loadOrLearn(
            @Nullable Path file, String inputs, Supplier<List<Headword>> learner) {
        long key = computeKey(inputs);
        Optional<HeadwordTable> cached = Stream.of(PrebuiltWordNetCache.findFile(), file)
                .filter(Objects::nonNull)
                .map(candidate -> load(candidate, key))
                .filter(Objects::nonNull)
                .findFirst();
        if (cached.isPresent()) {
            return cached.get();
        }
        EncodedTable memoized = lastLearned.get();
        byte[] bytes = memoized != null && memoized.key() == key
                ? memoized.bytes()
                : HeadwordTableWriter.encode(learner.get());
        lastLearned = new SoftReference<>(new EncodedTable(key, bytes));
        if (file != null) {
            try {
                save(file, key, bytes);
            } catch (IOException e) {
                LoggerFactory.getLogger(BaseLexiconCache.class)
                        .warn("Cannot write the WordNet cache {}: {}", file, e.toString());
            }
        }
        return new HeadwordTable(ByteBuffer.wrap(bytes));
    }

    /** Returns null if {@code file} is missing, unreadable, corrupt or has another key. */
    private static @Nullable HeadwordTable load(Path file, long key) {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer buffer =
                    channel.map(FileChannel.MapMode.READ_ONLY, 0, Math.min(channel.size(), Integer.MAX_VALUE));
            boolean isValid = buffer.limit() > HEADER_BYTES
                    && buffer.getLong() == key
                    && buffer.getLong() == computeChecksum(buffer.slice());
            return isValid ? new HeadwordTable(buffer.slice()) : null;
        } catch (IOException _) {
            return null;
        }
    }

    private static void save(Path file, long key, byte[] bytes) throws IOException {
        Path directory = Files.createDirectories(
                Objects.requireNonNull(file.toAbsolutePath().getParent()));
        Path temporaryFile = directory.resolve(
                file.getFileName() + "." + ProcessHandle.current().pid() + ".partial");
        temporaryFile.toFile().deleteOnExit();
        try {
            try (DataOutputStream out = new DataOutputStream(Files.newOutputStream(temporaryFile))) {
                out.writeLong(key);
                out.writeLong(computeChecksum(ByteBuffer.wrap(bytes)));
                out.write(bytes);
            }
            Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporaryFile);
        }
    }

    private static long computeChecksum(ByteBuffer buffer) {
        CRC32C checksum = new CRC32C();
        checksum.update(buffer);
        return checksum.getValue();
    }

    private static long computeKey(String inputs) {
        long key = Hashes.of(inputs);
        for (Class<?> type : FINGERPRINTED_CLASSES) {
            try (InputStream in = type.getResourceAsStream('/' + type.getName().replace('.', '/') + ".class")) {
                byte[] bytecode = Objects.requireNonNull(in).readAllBytes();
                key = Hashes.mix(key, Hashes.of(bytecode, 0, bytecode.length));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return key;
    }
}
