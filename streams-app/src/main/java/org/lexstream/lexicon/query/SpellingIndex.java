package org.lexstream.lexicon.query;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.lemmas.EditDistance;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Finds entries by approximate spelling. It scans all entries on first use, and again when their number has changed.
 * Thread-safe.
 */
final class SpellingIndex {
    /** Accents, punctuation and spaces. */
    private static final Pattern IGNORED_CHARACTERS = Pattern.compile("(?<=[a-z])\\p{M}+|[^\\p{L}\\p{N}\\p{M}]");

    /** A scan is reused for at least this multiple of its duration, so that live input cannot cause constant scans. */
    private static final int MIN_REUSE_FACTOR = 20;

    private static final int MIN_CORRECTED_LENGTH = 3;

    /** Shorter words get one edit, since two would match a large part of the lexicon. */
    private static final int MIN_LENGTH_FOR_TWO_EDITS = 6;

    /** The {@link #computeKey key} of a lemma or of an attested form of {@code entry}. */
    private record Spelling(String key, Suggestion entry) {}

    private record Match(Suggestion entry, int cost) {}

    private final ReplicaReader replica;
    private List<Spelling> spellings = List.of();
    private long indexedVersion = -1;
    private long reusedUntilNanos = System.nanoTime();

    SpellingIndex(ReplicaReader replica) {
        this.replica = replica;
    }

    private static String computeKey(String text) {
        return IGNORED_CHARACTERS
                .matcher(Normalizer.normalize(Word.normalize(text), Normalizer.Form.NFD))
                .replaceAll("");
    }

    /** Returns the entries that have a form equal to {@code text} but for accents, punctuation and spaces. */
    List<Suggestion> findVariants(String text, @Nullable WordClass pos) {
        return findMatches(computeKey(text), pos, 0);
    }

    /** Returns the entries within one edit of {@code text}, or else the closest within two, by cost and then by frequency. */
    List<Suggestion> findCorrections(String text, @Nullable WordClass pos) {
        String key = computeKey(text);
        int maxEdits = key.length() >= MIN_LENGTH_FOR_TWO_EDITS ? 2 : 1;
        return findMatches(key, pos, key.length() < MIN_CORRECTED_LENGTH ? 0 : maxEdits * EditDistance.EDIT_COST);
    }

    private List<Suggestion> findMatches(String key, @Nullable WordClass pos, int maxCost) {
        List<Match> matches = new ArrayList<>();
        for (Spelling spelling : getSpellings()) {
            if (pos == null || spelling.entry.pos() == pos) {
                int cost = spelling.key.equals(key)
                        ? 0
                        : maxCost == 0 ? 1 : EditDistance.computeCost(key, spelling.key, maxCost);
                if (cost <= maxCost) {
                    matches.add(new Match(spelling.entry, cost));
                }
            }
        }
        int minCost = matches.stream().mapToInt(Match::cost).min().orElse(0);
        return matches.stream()
                .filter(match -> match.cost <= Math.max(minCost, EditDistance.EDIT_COST))
                .sorted(Comparator.comparingInt(Match::cost).thenComparingLong(match -> -match.entry.frequency()))
                .map(Match::entry)
                .distinct()
                .toList();
    }

    private synchronized List<Spelling> getSpellings() {
        long startNanos = System.nanoTime();
        long version = computeVersion();
        if (version != indexedVersion && startNanos - reusedUntilNanos >= 0) {
            List<Spelling> scanned = new ArrayList<>();
            replica.getTable(Tables.ENTRIES.withRawValues()).forEach((word, bytes) -> {
                EntryHeader header = EntryHeader.decode(bytes);
                Suggestion entry = header.toSuggestion(word);
                Stream.concat(
                                Stream.of(word.lemma()),
                                header.formCounts().keySet().stream().map(form -> form.toLowerCase(Locale.ROOT)))
                        .distinct()
                        .forEach(form -> scanned.add(new Spelling(computeKey(form), entry)));
            });
            spellings = scanned;
            indexedVersion = version;
            reusedUntilNanos = startNanos + MIN_REUSE_FACTOR * (System.nanoTime() - startNanos);
        }
        return spellings;
    }

    private long computeVersion() {
        List<Long> entryCounts = new ArrayList<>();
        replica.getTable(Tables.RANKING_STATS).forEach((_, stats) -> entryCounts.add(stats.entries()));
        return replica.getRefreshStatus().refreshCount() << Integer.SIZE
                | Integer.toUnsignedLong(entryCounts.hashCode());
    }
}
