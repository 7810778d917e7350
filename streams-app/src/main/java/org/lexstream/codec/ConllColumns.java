package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;

/** Rewrites token lines whose columns differ from those of CoNLL-U. */
final class ConllColumns {
    private static final List<String> STANDARD_NAMES =
            List.of("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC");

    /** The output of Stanford CoreNLP with {@code -outputFormat conll}. */
    static final ConllColumns CORE_NLP = new ConllColumns(List.of("ID FORM LEMMA XPOS NER HEAD DEPREL".split(" ")));

    private final int columnCount;

    /** For each standard column, its index in a line, or -1. */
    private final int[] indexes;

    private ConllColumns(List<String> names) {
        columnCount = names.size();
        indexes = STANDARD_NAMES.stream().mapToInt(names::indexOf).toArray();
    }

    /** Parses the value of {@code # global.columns} in CoNLL-U Plus. Returns null for the standard columns. */
    static @Nullable ConllColumns parse(String declaration) {
        List<String> names =
                List.of(declaration.strip().toUpperCase(Locale.ROOT).split("\\s+"));
        return names.equals(STANDARD_NAMES) ? null : new ConllColumns(names);
    }

    /** CoreNLP has a named entity tag and a label where a truncated CoNLL-U line has XPOS and a head. */
    static boolean isCoreNlpLine(String line) {
        return line.matches("\\d+(\t[^\t]*){4}\t(\\d+|_)\t\\D[^\t]*");
    }

    /** Returns {@code line} with the ten standard columns. {@code nextId} is used if it has no ID column. */
    byte[] toStandardLine(String line, int nextId) {
        String[] cells = line.split("\t", -1);
        if (cells.length != columnCount) {
            throw new BadInputException("the line has %d tab-separated columns; global.columns declares %d"
                    .formatted(cells.length, columnCount));
        } else if (indexes[1] < 0) {
            throw new BadInputException("global.columns has no FORM");
        }
        StringJoiner standardLine = new StringJoiner("\t");
        for (int column = 0; column < indexes.length; column++) {
            String absentValue = column == 0 ? String.valueOf(nextId) : "_";
            standardLine.add(indexes[column] < 0 ? absentValue : cells[indexes[column]]);
        }
        return standardLine.toString().getBytes(UTF_8);
    }
}
