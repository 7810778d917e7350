package org.lexstream.lexicon.admin;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.codec.Decisions;
import org.lexstream.curation.CurationDecision;
import org.lexstream.curation.CurationRules;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.admin.DecisionOutcome.Status;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Determines what each of a sequence of requests writes and replaces, or why it is refused. A request sees the
 * decisions of those before it. Writes nothing. Not thread-safe.
 */
final class DecisionPlanner {
    /** Tolerates another machine's clock, and a time that a spreadsheet has rounded up. */
    private static final Duration MAX_CLOCK_SKEW = Duration.ofMinutes(1);

    /**
     * The plan for one request.
     *
     * @param status {@code APPLIED} if {@code decision} is to be written
     * @param decision null for an invalid request; the stored one if it is unchanged
     * @param replaced the stored decisions that it deletes
     */
    record Step(
            Status status,
            @Nullable Long line,
            @Nullable Decision decision,
            @Nullable String message,
            List<Decision> replaced) {
        static Step refuse(@Nullable Long line, @Nullable Decision decision, @Nullable String cause) {
            return new Step(Status.REFUSED, line, decision, cause, List.of());
        }
    }

    private final LexiconView view;
    private final DecisionResolver resolver;
    private final CurationRules wordRules;
    private final String defaultAuthor;
    private final boolean mayReplace;
    private final Instant now;

    /** The stored and the planned decisions, by {@link #createScope}. */
    private final Map<List<String>, List<Decision>> decisionsByScope = new HashMap<>();

    private final List<Step> steps = new ArrayList<>();

    /** The index in {@link #steps} of each decision that is to be written, by key. */
    private final Map<String, Integer> stepIndexes = new HashMap<>();

    /** Unless {@code mayReplace}, a request that differs from a decision in force throws {@link ConflictException}. */
    DecisionPlanner(LexiconView view, String defaultAuthor, boolean mayReplace, Instant now) {
        this.view = view;
        this.resolver = new DecisionResolver(view);
        this.wordRules = view.loadWordRules();
        this.defaultAuthor = defaultAuthor;
        this.mayReplace = mayReplace;
        this.now = now.truncatedTo(ChronoUnit.MILLIS);
        view.findDecisions("").forEach(decision -> getScopeDecisions(decision).add(decision));
    }

    /** Returns one step for each request, in order. */
    List<Step> planRequests(List<DecisionRequest> requests) {
        for (DecisionRequest request : requests) {
            try {
                steps.add(
                        request.decision() == null
                                ? Step.refuse(request.line(), null, request.error())
                                : planDecision(request.line(), Decisions.validate(request.decision())));
            } catch (BadInputException e) {
                steps.add(Step.refuse(request.line(), null, e.getMessage()));
            }
        }
        return steps;
    }

    private Step planDecision(@Nullable Long line, Decision input) {
        // An exported row has lemmas, even if the entries have changed since.
        boolean isExported = isDated(input) && !getScopeDecisions(input).isEmpty();
        Decision decision = isExported ? input : Decisions.validate(resolver.resolveLemmas(input));
        CurationDecision requested = DecisionMapper.toCurationDecision(decision);
        List<Decision> overlapping = getScopeDecisions(decision).stream()
                .filter(other -> requested.overlaps(DecisionMapper.toCurationDecision(other)))
                .toList();
        for (Decision other : overlapping) {
            if (requested.hasSameEffect(DecisionMapper.toCurationDecision(other))
                    && (isDated(decision) || other.equals(overlapping.getLast()))) {
                return planRepetition(line, decision, other);
            }
        }
        Optional<String> obstacle = findObstacle(decision, overlapping);
        if (obstacle.isPresent()) {
            return Step.refuse(line, decision, obstacle.get());
        }
        if (!mayReplace && !overlapping.isEmpty()) {
            throw new ConflictException("%s is already in force, so '%s' was not recorded"
                    .formatted(KeyedDecision.of(overlapping.getLast()).describeWithAuthor(), requested.describe()));
        }
        if (decision.getAuthor().isEmpty()) {
            decision.setAuthor(defaultAuthor);
        }
        List<Decision> superseded = overlapping.stream()
                .filter(other -> requested.supersedes(DecisionMapper.toCurationDecision(other)))
                .toList();
        decision.setDecidedAt(selectTime(decision, overlapping, superseded));
        return planWrite(line, Decisions.validate(decision), superseded);
    }

    /** A repeated decision changes at most its author's note, and keeps its time. */
    private Step planRepetition(@Nullable Long line, Decision decision, Decision stored) {
        String key = Decisions.createKey(stored);
        boolean changesNote = decision.getNote() != null
                && !decision.getNote().equals(stored.getNote())
                && (decision.getAuthor().isEmpty() ? defaultAuthor : decision.getAuthor()).equals(stored.getAuthor())
                && !isOutdated(decision, stored)
                && !stepIndexes.containsKey(key);
        if (!changesNote) {
            String message = KeyedDecision.of(stored).describeWithAuthor() + " is already in force";
            return new Step(Status.UNCHANGED, line, stored, message, List.of());
        }
        Decision updated =
                Decision.newBuilder(stored).setNote(decision.getNote()).build();
        getScopeDecisions(stored).replaceAll(other -> other.equals(stored) ? updated : other);
        stepIndexes.put(key, steps.size());
        return new Step(Status.APPLIED, line, updated, null, List.of());
    }

    private Step planWrite(@Nullable Long line, Decision decision, List<Decision> superseded) {
        List<Decision> replaced = new ArrayList<>();
        for (Decision other : superseded) {
            String key = Decisions.createKey(other);
            Integer index = stepIndexes.remove(key);
            if (index != null) {
                Step earlier = steps.get(index);
                replaced.addAll(earlier.replaced());
                steps.set(
                        index,
                        Step.refuse(
                                earlier.line(), other, "line %d contradicts it, and takes precedence".formatted(line)));
            }
            view.findDecision(key).ifPresent(replaced::add);
        }
        getScopeDecisions(decision).removeAll(superseded);
        getScopeDecisions(decision).add(decision);
        stepIndexes.put(Decisions.createKey(decision), steps.size());
        return new Step(
                Status.APPLIED,
                line,
                decision,
                null,
                replaced.stream().distinct().toList());
    }

    private Optional<String> findObstacle(Decision decision, List<Decision> overlapping) {
        if (decision.getDecidedAt().isAfter(now.plus(MAX_CLOCK_SKEW))) {
            return Optional.of(
                    "its time, %s, is in the future; a time with no offset is in UTC, and an empty one means now"
                            .formatted(decision.getDecidedAt()));
        }
        for (Decision other : overlapping) {
            if (isOutdated(decision, other)) {
                return Optional.of("%s is later; to replace it, leave the time empty"
                        .formatted(KeyedDecision.of(other).describeWithAuthor()));
            }
        }
        return switch (decision.getAction()) {
            case APPROVE, PIN -> findBlock(decision, wordRules, resolver);
            case CORRECT ->
                Optional.of("it would create a cycle of corrections; undo the earlier correction first")
                        .filter(_ ->
                                Decisions.listClasses(decision).stream().anyMatch(pos -> createsCycle(decision, pos)));
            case REJECT, RELABEL, BLOCK, BLOCK_PATTERN -> Optional.empty();
        };
    }

    /** Describes the block of a word of the pair {@code decision}, if every class that the word is used in has one. */
    static Optional<String> findBlock(Decision decision, CurationRules rules, DecisionResolver resolver) {
        for (String lemma : List.of(decision.getSubject(), requireNonNull(decision.getTarget()))) {
            List<Word> words = resolver.findWords(lemma, decision.getPos()).stream()
                    .filter(word -> word.lemma().equals(lemma))
                    .toList();
            if (words.isEmpty()) {
                words = Decisions.listClasses(decision).stream()
                        .map(pos -> new Word(lemma, pos))
                        .toList();
            }
            if (words.stream().allMatch(rules::isBlocked)) {
                Word word = words.getFirst();
                return rules.findBlockingDecision(word)
                        .or(() -> rules.findBlockingDecision(rules.getCorrectedWord(word)))
                        .map(block -> "'%s' is blocked by the decision '%s'; undo that first"
                                .formatted(lemma, block.describe()));
            }
        }
        return Optional.empty();
    }

    private boolean createsCycle(Decision correction, WordClass pos) {
        Set<String> visited = new HashSet<>();
        String lemma = correction.getTarget();
        while (lemma != null && !lemma.equals(correction.getSubject()) && visited.add(lemma)) {
            lemma =
                    decisionsByScope
                            .getOrDefault(createScope(Decisions.of(Action.CORRECT, lemma, null, null)), List.of())
                            .stream()
                            .filter(other -> Decisions.listClasses(other).contains(pos))
                            .max(Decisions.OLDEST_FIRST)
                            .map(Decision::getTarget)
                            .orElse(null);
        }
        return correction.getSubject().equals(lemma);
    }

    /** Keeps the time of a row if it is the latest, and otherwise returns one that takes precedence. */
    private Instant selectTime(Decision decision, List<Decision> overlapping, List<Decision> superseded) {
        Instant time = decision.getDecidedAt().truncatedTo(ChronoUnit.MILLIS);
        if (isDated(decision)
                && time.isBefore(now)
                && overlapping.stream().allMatch(other -> other.getDecidedAt().isBefore(time))) {
            return time;
        }
        return overlapping.stream()
                .filter(other -> !superseded.contains(other))
                .map(other -> other.getDecidedAt().plusMillis(1))
                .reduce(now, (first, second) -> first.isAfter(second) ? first : second);
    }

    /** Returns whether {@code row} predates {@code stored}, and is not an edit of it whose time has been rounded. */
    private static boolean isOutdated(Decision row, Decision stored) {
        Instant time = row.getDecidedAt();
        if (!isDated(row) || !stored.getDecidedAt().isAfter(time)) {
            return false;
        }
        ChronoUnit precision = Stream.of(ChronoUnit.DAYS, ChronoUnit.MINUTES, ChronoUnit.SECONDS)
                .filter(unit -> time.truncatedTo(unit).equals(time))
                .findFirst()
                .orElse(ChronoUnit.MILLIS);
        return !stored.getDecidedAt().truncatedTo(precision).equals(time)
                || !(row.getAuthor().isEmpty() || row.getAuthor().equals(stored.getAuthor()));
    }

    private static boolean isDated(Decision decision) {
        return !decision.getDecidedAt().equals(Instant.EPOCH);
    }

    /** Returns the mutable list of the decisions that may overlap {@code decision}, oldest first. */
    private List<Decision> getScopeDecisions(Decision decision) {
        return decisionsByScope.computeIfAbsent(createScope(decision), _ -> new ArrayList<>());
    }

    private static List<String> createScope(Decision decision) {
        return DecisionMapper.toCurationDecision(decision).getScope();
    }
}
