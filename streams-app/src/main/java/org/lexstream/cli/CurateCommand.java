package org.lexstream.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.codec.Decisions;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextFormats;
import org.lexstream.lexicon.admin.CurationService;
import org.lexstream.lexicon.admin.DecisionCsv;
import org.lexstream.lexicon.admin.DecisionOutcome;
import org.lexstream.lexicon.admin.DecisionRequest;
import org.lexstream.lexicon.admin.DefinitionService;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.lexicon.query.DecisionFinder;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Records, lists and undoes maintainers' decisions, and shows the review queue. */
@Command(
        description = "Record decisions on pairs and words, or process the review queue.",
        footerHeading = "%nActions (quote a multiword term):%n",
        footer = {
            "  approve A B            mark as synonyms that are safe for search",
            "  reject A B             remove each from the list of the other",
            "  not-synonym A B        keep as neighbors, but out of all search rules",
            "  pin A B                put B first in the list of A",
            "  relabel A B RELATION   set the relation: synonym, antonym or related",
            "  block WORD             remove its entry, and remove it from all lists",
            "  block-pattern REGEX    block each lemma that matches in full",
            "  correct WRONG RIGHT    map an incorrect lemma to the correct one",
            "  define WORD TEXT       add a sense; requires --pos",
            "  declare TERM           give any word or phrase an entry; requires --pos",
            "  list [WORD [WORD]]     list the current decisions",
            "  undo [WORD [WORD]]     undo those on a word or pair, or else the latest,",
            "                           and restore what they replaced",
            "  import FILE, export    read or write decisions as CSV",
            "  queue, review          list the pairs to review, or review interactively"
        })
final class CurateCommand extends LexiconCommand {
    @Parameters(index = "0", paramLabel = "ACTION", description = "One of the actions below.")
    String action;

    @Parameters(index = "1..*", paramLabel = "ARG", description = "The arguments of the action.")
    List<String> arguments = List.of();

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES} (default: all).")
    @Nullable
    Pos pos;

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            description = "The charset of an imported table (default: UTF-8).")
    @Nullable
    Charset encoding;

    @Option(names = "--one-way", description = "Apply the decision only to B in the list of A.")
    boolean oneWay;

    @Option(names = "--author", paramLabel = "NAME", description = "Author of the decision (default: your user name).")
    String author = System.getProperty("user.name");

    @Option(names = "--note", paramLabel = "TEXT", description = "Reason for the decision.")
    @Nullable
    String note;

    @Option(names = "--synonym", paramLabel = "WORD", description = "For define: a synonym in this sense.")
    List<String> synonyms = new ArrayList<>();

    @Option(names = "--antonym", paramLabel = "WORD", description = "For define: an antonym in this sense.")
    List<String> antonyms = new ArrayList<>();

    @Option(names = "--sense", paramLabel = "N", description = "For define: the sense to replace (default: add one).")
    @Nullable
    Integer senseNumber;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "For queue: maximum number of pairs (default: 20).")
    int limit = 20;

    @Override
    int execute() throws IOException, InterruptedException {
        switch (action) {
            case "list" -> listDecisions();
            case "export" -> exportDecisions();
            case "queue" -> printQueue();
            case "review" -> reviewQueue();
            case "undo" -> undoDecisions();
            case "define" -> addDefinition();
            case "declare" -> declareTerm();
            case Decisions.NOT_SYNONYM -> {
                checkArgumentCount(2, 2);
                arguments = List.of(
                        arguments.getFirst(), arguments.getLast(), TextFormats.formatConstant(Relation.RELATED));
                recordDecision(Action.RELABEL);
            }
            case "import" -> {
                return importDecisions();
            }
            default -> recordDecision(parseEnum(action, Action.values(), "an action; see lexstream curate --help"));
        }
        return 0;
    }

    private void recordDecision(Action decisionAction) throws IOException, InterruptedException {
        int argumentCount = switch (decisionAction) {
            case BLOCK, BLOCK_PATTERN -> 1;
            case RELABEL -> 3;
            default -> 2;
        };
        checkArgumentCount(argumentCount, argumentCount);
        Decision input =
                Decisions.of(decisionAction, arguments.getFirst(), argumentCount > 1 ? arguments.get(1) : null, pos);
        if (decisionAction == Action.RELABEL) {
            input.setRelation(parseEnum(arguments.getLast(), Relation.values(), "synonym, antonym or related"));
        }
        input.setOneWay(oneWay);
        input.setNote(note);
        Decision decision = parseArguments(() -> Decisions.validate(input));
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN)) {
            printOutcomes(List.of(session.getAdmin().getCuration().recordDecision(decision, author, true)), "");
        }
    }

    /** Prints the stored decisions with their effects, and the notices on standard error after {@code noticePrefix}. */
    private void printOutcomes(List<DecisionOutcome> outcomes, String noticePrefix) {
        List<DecisionOutcome> stored = outcomes.stream()
                .filter(outcome -> outcome.wasRecorded() || outcome.line() == null)
                .toList();
        if (json) {
            printJson(stored.stream().map(CurationFormatter::toJson).toList());
        } else {
            stored.forEach(outcome -> printLine("%s", CurationFormatter.formatOutcome(outcome)));
        }
        getOut().flush();
        outcomes.forEach(outcome -> outcome.listNotices().forEach(notice -> getErr().println(noticePrefix + notice)));
    }

    private void declareTerm() throws IOException, InterruptedException {
        checkArgumentCount(1, 1);
        if (pos == null) {
            throw createUsageError("declare requires the word class, for example --pos noun");
        }
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN)) {
            printResults(
                    List.of(session.getAdmin().getDefinitions().declareTerm(arguments.getFirst(), pos)),
                    term -> "declared " + arguments.getFirst()
                            + (term.frequency() == 0
                                    ? "; it has no entry until the corpus has enough of its contexts"
                                    : "; its frequency is " + term.frequency()));
        }
    }

    private void addDefinition() throws IOException, InterruptedException {
        checkArgumentCount(1, 2);
        if (pos == null) {
            throw createUsageError("define requires the word class, for example --pos noun");
        }
        String gloss = arguments.size() > 1 ? arguments.get(1) : "";
        Definition definition =
                new Definition(arguments.getFirst(), pos, gloss, synonyms, antonyms, List.of(), List.of(), 1);
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN)) {
            DefinitionService.DefinitionResult result =
                    session.getAdmin().getDefinitions().addSense(definition, senseNumber);
            printResults(List.of(result.key()), _ -> result.summary());
        }
    }

    /** Records the rows that can take effect, and returns the exit code. */
    private int importDecisions() throws IOException, InterruptedException {
        checkArgumentCount(1, 1);
        String fileName = arguments.getFirst();
        boolean isStandardInput = fileName.equals("-");
        if (!isStandardInput && !InputFiles.isReadableFile(Path.of(fileName))) {
            throw new BadInputException(fileName + " does not exist or is not a readable file");
        }
        List<DecisionRequest> rows;
        try (InputStream in = isStandardInput ? System.in : Files.newInputStream(Path.of(fileName))) {
            rows = DecisionCsv.read(in, encoding, fileName);
        }
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN)) {
            List<DecisionOutcome> outcomes = session.getAdmin().getCuration().importDecisions(rows, author);
            printOutcomes(outcomes, fileName + ", ");
            getErr().println(DecisionOutcome.summarizeRows(outcomes));
            return outcomes.stream().anyMatch(outcome -> outcome.status() == DecisionOutcome.Status.REFUSED) ? 1 : 0;
        }
    }

    private void exportDecisions() throws IOException, InterruptedException {
        checkArgumentCount(0, 0);
        try (LexiconSession session = openForQueries()) {
            DecisionCsv.write(session.getReader().getDecisions().findDecisions(List.of(), pos), getOut());
        }
    }

    private void listDecisions() throws IOException, InterruptedException {
        checkArgumentCount(0, 2);
        try (LexiconSession session = openForQueries()) {
            DecisionFinder finder = session.getReader().getDecisions();
            List<Decision> decisions = finder.findDecisionsAndPatterns(arguments, pos);
            Map<String, Definition> definitions = findDefinitions(finder);
            if (json) {
                printJson(Map.of("decisions", decisions, "definitions", definitions));
                return;
            }
            definitions
                    .values()
                    .forEach(definition -> printLine("%s", DefinitionService.describeDefinition(definition)));
            printResults(decisions, CurationFormatter::formatDecision);
        }
    }

    /** Returns the definitions of the word in {@code arguments}, all if there is no word, and none for a pair. */
    private Map<String, Definition> findDefinitions(DecisionFinder finder) {
        if (arguments.size() > 1) {
            return Map.of();
        }
        Map<String, Definition> definitions = finder.findDefinitions(arguments.isEmpty() ? "" : arguments.getFirst());
        definitions.values().removeIf(definition -> pos != null && definition.getPos() != pos);
        return definitions;
    }

    private void undoDecisions() throws IOException, InterruptedException {
        checkArgumentCount(0, 2);
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN)) {
            DecisionFinder finder = session.getReader().getDecisions();
            List<String> keys = new ArrayList<>(
                    arguments.isEmpty() ? Set.of() : findDefinitions(finder).keySet());
            selectDecisionsToUndo(finder.findDecisions(arguments, pos))
                    .forEach(decision -> keys.add(Decisions.createKey(decision)));
            if (keys.isEmpty()) {
                throw new BadInputException(
                        "no matching decision to undo; a pair requires both words, and a pattern its own text. See: lexstream curate list");
            }
            List<CurationService.UndoResult> results = new ArrayList<>();
            // Oldest first, so that no decision is restored and then undone.
            for (String key : keys) {
                results.add(session.getAdmin().undoByKey(key, null));
            }
            if (json) {
                printJson(results.stream()
                        .map(CurationService.UndoResult::summary)
                        .toList());
            } else {
                printResults(results, CurationFormatter::formatUndo);
            }
        }
    }

    /** With no word, selects the latest decision. One word does not select its pairs, which users would not expect. */
    private List<Decision> selectDecisionsToUndo(List<Decision> matches) {
        return switch (arguments.size()) {
            case 0 -> matches.isEmpty() ? List.of() : List.of(matches.getLast());
            case 1 ->
                matches.stream()
                        .filter(decision -> !Decisions.isPairDecision(decision))
                        .toList();
            default -> matches;
        };
    }

    private void printQueue() throws IOException, InterruptedException {
        checkArgumentCount(0, 0);
        checkLimit(limit);
        try (LexiconSession session = openForQueries()) {
            printResults(
                    session.getReader().getReviewQueue().getItems(getWordClass(), 0, limit),
                    CurationFormatter::formatItem);
        }
    }

    private void reviewQueue() throws IOException, InterruptedException {
        checkArgumentCount(0, 0);
        try (LexiconSession session = openForWriting(OpenMode.MAINTAIN);
                Terminal terminal = shutdownHooks.register(new Terminal())) {
            terminal.disableLineBuffering();
            new ReviewLoop(
                            session.getReader().getReviewQueue(),
                            session.getAdmin().getCuration(),
                            getOut(),
                            author)
                    .run(getWordClass());
        }
    }

    private void checkArgumentCount(int minCount, int maxCount) {
        if (arguments.size() < minCount || arguments.size() > maxCount) {
            String expected = minCount == maxCount ? String.valueOf(maxCount) : minCount + " to " + maxCount;
            throw createUsageError("%s expects %s arguments, but got %d".formatted(action, expected, arguments.size()));
        }
    }

    private <E extends Enum<E>> E parseEnum(String text, E[] constants, String expected) {
        return Arrays.stream(constants)
                .filter(constant -> TextFormats.formatConstant(constant).equalsIgnoreCase(text))
                .findAny()
                .orElseThrow(() -> createUsageError("'" + text + "' is not " + expected));
    }

    private @Nullable WordClass getWordClass() {
        return pos == null ? null : WordClass.valueOf(pos.name());
    }

    private <T> void printResults(List<T> results, Function<T, String> formatter) {
        if (json) {
            printJson(results);
        } else {
            results.forEach(result -> printLine("%s", formatter.apply(result)));
        }
        getOut().flush();
    }
}
