package org.lexstream.lexicon.admin;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.curation.CurationRules;
import org.lexstream.io.Plurals;
import org.lexstream.lexicon.admin.DecisionOutcome.Status;
import org.lexstream.lexicon.admin.DecisionPlanner.Step;
import org.lexstream.lexicon.query.AliasFinder;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.LookupResult;
import org.lexstream.lexicon.query.RuleFinder;
import org.lexstream.lexicon.query.WordLookup;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Reads the effect of decisions from the lists, the alias groups and the search rules. It caches entries, so one instance
 * reads the state before a write and another the state after it. Not thread-safe.
 */
final class DecisionChecker {
    private static final int MAX_LISTED_LEMMAS = 10;

    /**
     * What a decision can remove, as it was before the decision.
     *
     * @param synonymsByForm the rules of the forms of its words
     * @param wasPublished whether a list or an alias group had its word or pair
     */
    record Baseline(Map<String, List<String>> synonymsByForm, boolean wasPublished) {
        static final Baseline NONE = new Baseline(Map.of(), false);
    }

    private final LexiconView view;
    private final DecisionResolver resolver;
    private final AliasFinder aliases;
    private final RuleFinder rules;
    private final CurationRules wordRules;
    private @Nullable List<Word> profiledWords;

    DecisionChecker(LexiconView view) {
        this.view = view;
        resolver = new DecisionResolver(view);
        aliases = new AliasFinder(view);
        rules = new RuleFinder(view);
        wordRules = view.loadWordRules();
    }

    /** Reads the state that {@code step} may change. It must not be written yet. */
    Baseline readBaseline(Step step) {
        Decision decision = step.decision();
        if (step.status() != Status.APPLIED || decision == null || decision.getAction() == Action.BLOCK_PATTERN) {
            return Baseline.NONE;
        }
        String subject = decision.getSubject();
        Map<String, List<String>> synonymsByForm = new TreeMap<>();
        rules.listForms(subject).forEach(form -> synonymsByForm.put(form, rules.findSynonyms(form)));
        if (Decisions.isPairDecision(decision)) {
            String target = requireNonNull(decision.getTarget());
            rules.listForms(target).forEach(form -> synonymsByForm.put(form, rules.findSynonyms(form)));
            return new Baseline(
                    synonymsByForm, !findNeighbors(decision).isEmpty() || aliases.areAliases(subject, target));
        }
        List.copyOf(synonymsByForm.values()).stream()
                .flatMap(List::stream)
                .forEach(form -> synonymsByForm.put(form, rules.findSynonyms(form)));
        return new Baseline(
                synonymsByForm,
                decision.getAction() == Action.BLOCK
                        && !aliases.findGroups(subject).isEmpty());
    }

    /** Compares the present state, which reflects {@code step}, with {@code baseline}. */
    DecisionOutcome checkEffect(Step step, Baseline baseline) {
        Decision decision = step.decision();
        if (decision == null || step.status() == Status.REFUSED) {
            String summary = decision == null ? "" : Decisions.describe(decision);
            return new DecisionOutcome(
                    Status.REFUSED,
                    step.line(),
                    summary,
                    step.message(),
                    null,
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of());
        }
        List<String> removedRules = findRemovedRules(baseline);
        Optional<String> obstacle = step.status() == Status.UNCHANGED
                ? Optional.empty()
                : findObstacle(
                        decision,
                        baseline.wasPublished()
                                || !removedRules.isEmpty()
                                || !step.replaced().isEmpty());
        boolean isApplied = step.status() == Status.APPLIED && obstacle.isEmpty();
        return new DecisionOutcome(
                obstacle.isPresent() ? Status.INACTIVE : step.status(),
                step.line(),
                Decisions.describe(decision),
                isApplied && decision.getAction() == Action.BLOCK_PATTERN
                        ? describeMatches(decision)
                        : obstacle.orElse(step.message()),
                KeyedDecision.of(decision),
                step.replaced().stream().map(KeyedDecision::of).toList(),
                rules.findRules(decision),
                removedRules,
                isApplied ? listWarnings(decision) : List.of());
    }

    private List<String> findRemovedRules(Baseline baseline) {
        List<String> removedRules = new ArrayList<>();
        baseline.synonymsByForm().forEach((form, previous) -> {
            List<String> current = previous.isEmpty() ? previous : rules.findSynonyms(form);
            previous.stream()
                    .filter(synonym -> !current.contains(synonym))
                    .forEach(synonym -> removedRules.add(form + " => " + synonym));
        });
        return removedRules;
    }

    /** Returns why {@code decision} has no effect. {@code hasRemoved} is whether there was something to remove. */
    private Optional<String> findObstacle(Decision decision, boolean hasRemoved) {
        return switch (decision.getAction()) {
            case APPROVE -> explainMissingRule(decision);
            case PIN ->
                findNeighbors(decision).stream().anyMatch(neighbor -> neighbor.getReview() == Review.PINNED)
                        ? Optional.empty()
                        : Optional.of(explainUnlistedPair(decision));
            case REJECT -> hasRemoved ? Optional.empty() : Optional.of(explainUnlistedPair(decision));
            case RELABEL ->
                !findNeighbors(decision).isEmpty() || (hasRemoved && decision.getRelation() != Relation.SYNONYM)
                        ? Optional.empty()
                        : Optional.of(explainUnlistedPair(decision));
            case BLOCK, CORRECT -> hasRemoved ? Optional.empty() : explainMissingEntry(decision.getSubject(), decision);
            case BLOCK_PATTERN ->
                findMatches(decision).isEmpty()
                        ? Optional.of("it matches no entry; a pattern must match a whole lemma")
                        : Optional.empty();
        };
    }

    private Optional<String> explainMissingRule(Decision approval) {
        String target = requireNonNull(approval.getTarget());
        if (!rules.findRules(approval.getSubject(), target).isEmpty()) {
            return Optional.empty();
        }
        Word subject = wordRules.getCorrectedWord(new Word(approval.getSubject(), findMainClass(approval)));
        Word other = wordRules.getCorrectedWord(new Word(target, subject.pos()));
        if (!subject.equals(other)
                && !rules.findRules(subject.lemma(), other.lemma()).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of("it gives no search rule, since "
                + rules.findObstacle(approval.getSubject(), target)
                        .or(() -> DecisionPlanner.findBlock(approval, wordRules, resolver))
                        .orElse("a correction or a block applies to one of the words"));
    }

    private WordClass findMainClass(Decision decision) {
        return resolver.findWords(decision.getSubject(), decision.getPos()).stream()
                .map(Word::pos)
                .findFirst()
                .orElse(Decisions.listClasses(decision).getFirst());
    }

    private String explainUnlistedPair(Decision decision) {
        String subject = decision.getSubject();
        String target = requireNonNull(decision.getTarget());
        return DecisionPlanner.findBlock(decision, wordRules, resolver)
                .or(() -> explainMissingEntry(subject, decision))
                .or(() -> explainMissingEntry(target, decision))
                .orElseGet(() -> {
                    if (!shareClass(decision)) {
                        return "'%s' and '%s' have no entries in the same word class".formatted(subject, target)
                                + (decision.getAction() == Action.PIN ? "; name a class to list the pair anyway" : "");
                    }
                    return "'%s' is not in the list of '%s'%s%s"
                            .formatted(
                                    target,
                                    subject,
                                    decision.getOneWay() ? "" : ", nor the reverse",
                                    decision.getAction() == Action.RELABEL ? "; pin it to add it" : "");
                });
    }

    /** Returns why {@code lemma} has no entry in the classes of {@code decision}, apart from decisions. */
    private Optional<String> explainMissingEntry(String lemma, Decision decision) {
        if (Decisions.listClasses(decision).stream().anyMatch(pos -> isKnown(new Word(lemma, pos)))) {
            return Optional.empty();
        }
        LookupResult result = new WordLookup(view)
                .findEntries(lemma, decision.getPos() == null ? null : EntryMapper.toWordClass(decision.getPos()));
        if (!result.entries().isEmpty()) {
            return Optional.of("'%s' has no entry of its own; the entry of '%s' is not changed"
                    .formatted(lemma, result.entries().getFirst().getLemma()));
        }
        StringJoiner suggestions = new StringJoiner(", ", ". Did you mean: ", "?").setEmptyValue("");
        result.suggestions()
                .forEach(suggestion -> suggestions.add(suggestion.display() + " (" + suggestion.pos() + ")"));
        return Optional.of("'%s' has no entry%s%s"
                .formatted(lemma, decision.getPos() == null ? "" : " as " + decision.getPos(), suggestions));
    }

    private boolean shareClass(Decision decision) {
        return Decisions.listClasses(decision).stream()
                .anyMatch(pos -> isKnown(new Word(decision.getSubject(), pos))
                        && isKnown(new Word(requireNonNull(decision.getTarget()), pos)));
    }

    private boolean isKnown(Word word) {
        return view.getReplica().getTable(Tables.PROFILES).contains(word.computeId())
                || !wordRules.getIncorrectLemmas(word).isEmpty();
    }

    /** Returns the list items that the pair {@code decision} is about. */
    private List<Neighbor> findNeighbors(Decision decision) {
        List<Neighbor> neighbors = new ArrayList<>();
        for (WordClass pos : Decisions.listClasses(decision)) {
            Word subject = wordRules.getCorrectedWord(new Word(decision.getSubject(), pos));
            Word target = wordRules.getCorrectedWord(new Word(requireNonNull(decision.getTarget()), pos));
            findNeighbor(subject, target).ifPresent(neighbors::add);
            if (!decision.getOneWay()) {
                findNeighbor(target, subject).ifPresent(neighbors::add);
            }
        }
        return neighbors;
    }

    private Optional<Neighbor> findNeighbor(Word entry, Word other) {
        return view.findEntry(entry).stream()
                .flatMap(found -> found.getNeighbors().stream())
                .filter(neighbor -> neighbor.getLemma().equals(other.lemma()))
                .findFirst();
    }

    private List<String> listWarnings(Decision decision) {
        String subject = decision.getSubject();
        if (decision.getAction() == Action.BLOCK) {
            return resolver.findWords(subject, decision.getPos()).stream()
                    .filter(word -> !wordRules.isBlocked(word))
                    .map(word -> "'%s' is also a form of %s (%s), which is not blocked"
                            .formatted(subject, word.lemma(), word.pos()))
                    .toList();
        }
        if (decision.getAction() != Action.APPROVE || shareClass(decision)) {
            return List.of();
        }
        String target = requireNonNull(decision.getTarget());
        List<String> warnings = new ArrayList<>(List.of(
                "'%s' and '%s' are not two entries of one word class, so the approval applies to exactly these texts"
                        .formatted(subject, target)));
        // A mistyped word gives a rule too.
        Stream.of(subject, target)
                .filter(text -> text.codePoints().allMatch(Character::isLetter))
                .map(text -> new WordLookup(view).findEntries(text, null).reason())
                .filter(Objects::nonNull)
                .forEach(warnings::add);
        return List.copyOf(warnings);
    }

    private String describeMatches(Decision pattern) {
        List<Word> matches = findMatches(pattern);
        List<String> lemmas = matches.stream()
                .map(word -> word.lemma() + " (" + word.pos() + ")")
                .sorted()
                .toList();
        return "it blocks %s: %s%s"
                .formatted(
                        Plurals.formatCount(matches.size(), "entry", "entries"),
                        String.join(", ", lemmas.subList(0, Math.min(lemmas.size(), MAX_LISTED_LEMMAS))),
                        lemmas.size() > MAX_LISTED_LEMMAS ? ", ..." : "");
    }

    private List<Word> findMatches(Decision pattern) {
        List<Word> words = profiledWords;
        if (words == null) {
            words = view.listProfiledWords();
            profiledWords = words;
        }
        return words.stream()
                .filter(DecisionMapper.toRules(List.of(pattern))::isBlocked)
                .toList();
    }
}
