package org.lexstream.evaluation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Reads the lists of one word class from a tab-separated file whose header has the columns entry, pos, rank and
 * neighbor, in any order. An optional initial_rank column, as in an export, gives the order before reranking.
 */
public final class ThesaurusFile {
    private static final List<String> REQUIRED_COLUMNS = List.of("entry", "pos", "rank", "neighbor");
    private static final String INITIAL_RANK = "initial_rank";

    private record NeighborRow(String word, int rank, int initialRank) {}

    private final String name;
    private final WordClass pos;
    private final Map<String, List<NeighborRow>> lists = new HashMap<>();
    private final Map<String, String> normalizedWords = new HashMap<>();
    private List<String> header = List.of();

    public ThesaurusFile(WordListFile file, WordClass pos) {
        this.name = file.name();
        this.pos = pos;
        file.forEachLine(this::parseLine);
        if (lists.isEmpty()) {
            throw new BadInputException("%s: no row has %s in its pos column".formatted(name, pos));
        }
    }

    private void parseLine(int lineNumber, String text) {
        List<String> cells = List.of(text.replace("\"", "").split("\t", -1));
        if (header.isEmpty()) {
            header = cells.stream().map(Word::normalize).toList();
            if (!header.containsAll(REQUIRED_COLUMNS)) {
                throw createError(
                        lineNumber,
                        "the header must name the tab-separated columns " + String.join(", ", REQUIRED_COLUMNS));
            }
        } else if (getCell(lineNumber, cells, "pos").equalsIgnoreCase(pos.name())) {
            int initialRank = header.contains(INITIAL_RANK) ? parseInteger(lineNumber, cells, INITIAL_RANK) : 0;
            lists.computeIfAbsent(parseWord(lineNumber, cells, "entry"), _ -> new ArrayList<>())
                    .add(new NeighborRow(
                            parseWord(lineNumber, cells, "neighbor"),
                            parseInteger(lineNumber, cells, "rank"),
                            initialRank));
        }
    }

    private String getCell(int lineNumber, List<String> cells, String column) {
        int columnIndex = header.indexOf(column);
        if (columnIndex >= cells.size() || cells.get(columnIndex).isBlank()) {
            throw createError(lineNumber, "the row has no " + column);
        }
        return cells.get(columnIndex).strip();
    }

    private String parseWord(int lineNumber, List<String> cells, String column) {
        return normalizedWords.computeIfAbsent(getCell(lineNumber, cells, column), Word::normalize);
    }

    private int parseInteger(int lineNumber, List<String> cells, String column) {
        try {
            return new BigDecimal(getCell(lineNumber, cells, column)).intValueExact();
        } catch (NumberFormatException | ArithmeticException e) {
            throw createError(
                    lineNumber, "the %s '%s' is not an integer".formatted(column, getCell(lineNumber, cells, column)));
        }
    }

    private BadInputException createError(int lineNumber, String cause) {
        return new BadInputException("%s:%d: %s".formatted(name, lineNumber, cause));
    }

    public Thesaurus getRerankedThesaurus() {
        return sortByRank(name, NeighborRow::rank);
    }

    /**
     * Returns the lists before reranking, if the file has that column. Neighbors with initial rank 0, which curation
     * added, are omitted.
     */
    public Optional<Thesaurus> getInitialThesaurus() {
        return header.contains(INITIAL_RANK)
                ? Optional.of(
                        sortByRank("initial ranks", neighbor -> neighbor.initialRank == 0 ? -1 : neighbor.initialRank))
                : Optional.empty();
    }

    private Thesaurus sortByRank(String title, ToIntFunction<NeighborRow> rankFunction) {
        Map<String, List<String>> sorted = new HashMap<>();
        lists.forEach((entry, neighbors) -> sorted.put(
                entry,
                neighbors.stream()
                        .filter(neighbor -> rankFunction.applyAsInt(neighbor) >= 0)
                        .sorted(Comparator.comparingInt(rankFunction).thenComparing(NeighborRow::word))
                        .map(NeighborRow::word)
                        .distinct()
                        .toList()));
        return new Thesaurus(title, sorted);
    }
}
