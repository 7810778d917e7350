package org.lexstream.dictionary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.lexstream.text.WordClass;

/**
 * Reads Princeton's WordNet 3.0 from its Maven artifact, in the format of wndb(5WN). Each call reads its file again,
 * so callers cache the result. Proper nouns are among the nouns.
 */
public final class WordNet {
    public static final List<WordClass> CLASSES = List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ, WordClass.ADV);

    private static final String RESOURCE_DIRECTORY = "/net/sf/extjwnl/data/wordnet/wn30/";

    /**
     * One line of {@code index.sense}: a sense of a lemma, and the offset of its synset.
     *
     * @param number the 1-based rank among the senses of {@code lemma} and {@code pos}
     * @param count the frequency of the sense in WordNet's tagged corpus
     */
    public record SenseIndexEntry(String lemma, WordClass pos, int offset, int number, int count) {}

    private WordNet() {}

    /** Returns the synsets of {@code pos}, ordered by offset. */
    public static List<Synset> readSynsets(WordClass pos) {
        List<Synset> synsets = new ArrayList<>();
        readLines(getDataFileName(pos), line -> synsets.add(parseSynset(line)));
        return synsets;
    }

    /** Returns a map from each irregular form of {@code pos} to its lemmas, such as "geese" to "goose". */
    public static Map<String, List<String>> readExceptions(WordClass pos) {
        Map<String, List<String>> exceptions = new HashMap<>();
        readLines(getFileSuffix(pos) + ".exc", line -> {
            List<String> lemmas = exceptions.computeIfAbsent(line.nextWord(), _ -> new ArrayList<>(1));
            while (line.hasNext()) {
                lemmas.add(line.nextWord());
            }
        });
        return exceptions;
    }

    /** Returns all senses, ordered by lemma. */
    public static List<SenseIndexEntry> readSenseIndex() {
        List<SenseIndexEntry> senses = new ArrayList<>();
        readLines("index.sense", line -> {
            String senseKey = line.nextWord();
            int percentIndex = senseKey.indexOf('%');
            senses.add(new SenseIndexEntry(
                    senseKey.substring(0, percentIndex),
                    parseWordClass(senseKey.charAt(percentIndex + 1)),
                    line.nextInt(10),
                    line.nextInt(10),
                    line.nextInt(10)));
        });
        return senses;
    }

    static String getDataFileName(WordClass pos) {
        return "data." + getFileSuffix(pos);
    }

    /** Returns the index of the first line feed in {@code data} from {@code start}, or its length. */
    static int findLineEnd(byte[] data, int start) {
        int end = start;
        while (end < data.length && data[end] != '\n') {
            end++;
        }
        return end;
    }

    static Synset parseSynset(String line) {
        return parseSynset(new FieldCursor(line));
    }

    private static Synset parseSynset(FieldCursor line) {
        int offset = line.nextInt(10);
        line.nextInt(10); // lex_filenum
        WordClass pos = parseWordClass(line.nextChar());
        String[] members = new String[line.nextInt(16)];
        for (int i = 0; i < members.length; i++) {
            String member = line.nextWord();
            members[i] = member.endsWith(")") ? member.substring(0, member.indexOf('(')) : member;
            line.nextInt(16); // lex_id
        }
        Synset.Pointer[] pointers = new Synset.Pointer[line.nextInt(10)];
        for (int i = 0; i < pointers.length; i++) {
            String symbol = line.nextWord();
            int target = line.nextInt(10);
            WordClass targetPos = parseWordClass(line.nextChar());
            int sourceAndTarget = line.nextInt(16);
            pointers[i] = new Synset.Pointer(symbol, targetPos, target, sourceAndTarget >> 8, sourceAndTarget & 0xff);
        }
        return new Synset(pos, offset, List.of(members), List.of(pointers), line.getTextAfter('|'));
    }

    static WordClass parseWordClass(char code) {
        return switch (code) {
            case 'n', '1' -> WordClass.NOUN;
            case 'v', '2' -> WordClass.VERB;
            case 'r', '4' -> WordClass.ADV;
            default -> WordClass.ADJ;
        };
    }

    private static String getFileSuffix(WordClass pos) {
        return switch (pos) {
            case NOUN, PROPN -> "noun";
            case VERB -> "verb";
            case ADJ -> "adj";
            case ADV -> "adv";
        };
    }

    private static InputStream openResource(String file) {
        return Objects.requireNonNull(WordNet.class.getResourceAsStream(RESOURCE_DIRECTORY + file), file);
    }

    static byte[] readBytes(String file) {
        try (InputStream in = openResource(file)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read WordNet's " + file, e);
        }
    }

    private static void readLines(String file, Consumer<FieldCursor> action) {
        try (BufferedReader reader =
                new BufferedReader(new InputStreamReader(openResource(file), ISO_8859_1), 1 << 16)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                if (!line.startsWith(" ")) { // The lines of the license header start with a space.
                    action.accept(new FieldCursor(line));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read WordNet's " + file, e);
        }
    }

    /** A cursor over the fields of a line. It is several times faster than {@link String#split}. */
    private static final class FieldCursor {
        private final String line;
        private int start;
        private int end = -1;

        FieldCursor(String line) {
            this.line = line;
        }

        boolean hasNext() {
            return end + 1 < line.length();
        }

        String nextWord() {
            advance();
            return line.substring(start, end).replace('_', ' ');
        }

        int nextInt(int radix) {
            advance();
            return Integer.parseInt(line, start, end, radix);
        }

        char nextChar() {
            advance();
            return line.charAt(start);
        }

        String getTextAfter(char delimiter) {
            return line.substring(line.indexOf(delimiter, end) + 1).strip();
        }

        private void advance() {
            start = end + 1;
            int space = line.indexOf(' ', start);
            end = space < 0 ? line.length() : space;
        }
    }
}
