package org.lexstream.aliases;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lexstream.aliases.AliasLexicon.Term;
import org.lexstream.aliases.AliasLink.Safety;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Links the short and long forms of a name, and the names that a pattern gives to one thing. */
final class NameLinker {
    private static final int MIN_SHORT_FORM_DOCUMENTS = 10;

    /** The share of a short form's documents that must contain the full name. */
    private static final double MIN_SHORT_FORM_SHARE = 0.85;

    /** The same for a surname that nobody else has, which news often uses alone. */
    private static final double MIN_EXCLUSIVE_SURNAME_SHARE = 0.6;

    /** Another full name competes if it is an entry, or is in this share of the documents of the chosen one. */
    private static final double MIN_COMPETING_NAME_SHARE = 0.15;

    private static final int MIN_INVERSION_DOCUMENTS = 3;
    private static final int MAX_NEIGHBOR_RANK = 10;

    /** A naming pattern counts as this many appositions. */
    private static final int NAMING_WEIGHT = 2;

    /** The weighted number of patterns that links mutual neighbors. */
    private static final int MIN_PATTERN_SCORE = 2;

    private final AliasLexicon lexicon;

    NameLinker(AliasLexicon lexicon) {
        this.lexicon = lexicon;
    }

    List<AliasLink> findLinks(SubjectEvidence evidence) {
        List<AliasLink> links = new ArrayList<>();
        if (evidence.documentCounts().keySet().stream()
                .allMatch(row -> row.type() == EvidenceType.USED || row.type() == EvidenceType.COORDINATED)) {
            return links;
        }
        SortedMap<String, SubjectEvidence> pairs = evidence.groupBy(Observation::other);
        findShortForm(evidence, pairs).ifPresent(links::add);
        pairs.forEach((other, pair) -> {
            long inversionCount = pair.countDocuments(EvidenceType.INVERTED);
            if (inversionCount >= MIN_INVERSION_DOCUMENTS) {
                links.add(
                        createLink(pair, AliasKind.NAME, Safety.BOTH_WAYS, inversionCount, "same words, together in"));
            } else if (!other.equals(evidence.subject())) {
                findPatternLink(pair, other).ifPresent(links::add);
            }
        });
        return links;
    }

    /** Returns the link to the longest entry that accompanies the subject in most of its documents. The subject expands only if no other full name has it. */
    private Optional<AliasLink> findShortForm(SubjectEvidence evidence, SortedMap<String, SubjectEvidence> pairs) {
        long usedCount = evidence.countDocuments(EvidenceType.USED);
        String shortForm = evidence.subject();
        Map<String, Long> counts = new TreeMap<>();
        pairs.forEach((other, pair) -> counts.put(other, pair.countDocuments(EvidenceType.FULL_NAME)));
        return counts.entrySet().stream()
                .filter(name ->
                        name.getValue() >= Math.max(MIN_SHORT_FORM_DOCUMENTS, MIN_EXCLUSIVE_SURNAME_SHARE * usedCount))
                .filter(name -> lexicon.findTerm(new Word(name.getKey(), WordClass.PROPN)) != null)
                .filter(name -> !startsWithTitle(name.getKey()) && !lexicon.isCommonWord(shortForm, usedCount))
                .filter(name -> name.getValue() >= MIN_SHORT_FORM_SHARE * usedCount
                        || (name.getKey().endsWith(' ' + shortForm)
                                && isUniqueFullName(name.getKey(), shortForm, counts)))
                .max(Comparator.comparingInt(name -> name.getKey().length()))
                .map(name -> createLink(
                        requireNonNull(pairs.get(name.getKey())),
                        AliasKind.SHORT_FORM,
                        isUniqueFullName(name.getKey(), shortForm, counts) ? Safety.BOTH_WAYS : Safety.ONE_WAY,
                        name.getValue(),
                        "together in"));
    }

    /** Returns whether neither the dictionary nor {@code fullNameCounts} has {@code shortForm} as part of another name. */
    private boolean isUniqueFullName(String name, String shortForm, Map<String, Long> fullNameCounts) {
        Headword headword = lexicon.findHeadword(new Word(shortForm, WordClass.PROPN));
        if (headword != null
                && (headword.senses().size() > 1
                        || headword.links().synonyms().getStrength(new Word(name, WordClass.PROPN).computeId()) == 0)) {
            return false;
        }
        double minCompetingCount = MIN_COMPETING_NAME_SHARE * fullNameCounts.getOrDefault(name, 0L);
        return fullNameCounts.entrySet().stream()
                .filter(other -> other.getValue() > 0)
                .filter(other -> !NameSimilarity.includesWords(name, other.getKey())
                        && !NameSimilarity.includesWords(other.getKey(), name))
                .noneMatch(other -> lexicon.findTerm(new Word(other.getKey(), WordClass.PROPN)) != null
                        || (other.getValue() >= minCompetingCount
                                && lexicon.countLowerCaseUses(other.getKey().split(" ", -1)[0]) == 0));
    }

    /** Returns whether a name of three words starts with a common noun, as "Secretary Steven Mnuchin" does. */
    private boolean startsWithTitle(String name) {
        String[] words = name.split(" ", -1);
        return words.length > 2 && lexicon.countLowerCaseUses(words[0]) > 0;
    }

    /** Patterns alone are mostly wrong, so a link needs two names that are also each other's close neighbors. */
    private Optional<AliasLink> findPatternLink(SubjectEvidence pair, String other) {
        long namedCount = pair.countDocuments(EvidenceType.NAMED);
        long apposedCount = pair.countDocuments(EvidenceType.APPOSED);
        long score = NAMING_WEIGHT * namedCount + apposedCount;
        if (score < MIN_PATTERN_SCORE || pair.countDocuments(EvidenceType.COORDINATED) * 2 >= score) {
            return Optional.empty();
        }
        List<String> names =
                List.of(pair.findMostFrequentText(Observation::name), pair.findMostFrequentText(Observation::other));
        // Apposition alone also matches "Jeb (Bush)", and one text can confuse two long names of one kind.
        boolean isConfirmed = names.stream().allMatch(NameLinker::isProperName)
                && (namedCount >= (names.stream().allMatch(name -> name.contains(" ")) ? 2 : 1)
                        || names.stream().anyMatch(Acronyms::isAcronym))
                && areMutualNeighbors(new Word(pair.subject(), WordClass.PROPN), new Word(other, WordClass.PROPN));
        if (!isConfirmed && (namedCount == 0 || !isReviewCandidate(pair.subject(), other))) {
            return Optional.empty();
        }
        return Optional.of(createLink(
                pair,
                AliasKind.NAME,
                isConfirmed ? Safety.BOTH_WAYS : Safety.NEEDS_REVIEW,
                namedCount + apposedCount,
                namedCount > 0 ? "introduced as another name in" : "in apposition in"));
    }

    /** Returns whether the names are entries of one class of which one is a close neighbor of the other. */
    private boolean isReviewCandidate(String name, String other) {
        return lexicon.findTerms(name).stream().map(Term::word).anyMatch(word -> {
            Word otherWord = new Word(other, word.pos());
            return lexicon.findRank(word, otherWord, MAX_NEIGHBOR_RANK) > 0
                    || lexicon.findRank(otherWord, word, MAX_NEIGHBOR_RANK) > 0;
        });
    }

    private static boolean isProperName(String text) {
        return Acronyms.foldLetters(text).length() > 1 && !text.equals(text.toLowerCase(Locale.ROOT));
    }

    private boolean areMutualNeighbors(Word word, Word other) {
        return lexicon.findRank(word, other, MAX_NEIGHBOR_RANK) > 0
                && lexicon.findRank(/* word= */ other, /* other= */ word, MAX_NEIGHBOR_RANK) > 0;
    }

    private static AliasLink createLink(
            SubjectEvidence pair, AliasKind kind, Safety safety, long documentCount, String description) {
        return new AliasLink(
                pair.findMostFrequentText(Observation::name),
                pair.findMostFrequentText(Observation::other),
                kind,
                safety,
                documentCount,
                description + ' ' + AliasLink.formatDocuments(documentCount));
    }
}
