package org.lexstream.lexicon.export;

import java.util.Locale;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;

/**
 * Formats entries as tab-separated rows. A lemma starts with a letter and contains no tab or line break, so a cell needs
 * no quoting and cannot be a spreadsheet formula.
 */
final class TsvFormatter {
    static final String HEADER = "entry\tpos\trank\tneighbor\tscore\tcosine\tinitial_rank\trelation\n";

    private static final long DECIMAL_SCALE = 1_000_000;

    private TsvFormatter() {}

    /** Returns one row for each neighbor of {@code entry}. */
    static String formatRows(Entry entry) {
        StringBuilder rows = new StringBuilder();
        int rank = 0;
        for (Neighbor neighbor : entry.getNeighbors()) {
            rank++;
            rows.append(entry.getLemma()).append('\t');
            rows.append(entry.getPos()).append('\t');
            rows.append(rank).append('\t');
            rows.append(neighbor.getLemma()).append('\t');
            appendDecimal(rows, neighbor.getScore()).append('\t');
            appendDecimal(rows, neighbor.getCosine()).append('\t');
            rows.append(neighbor.getInitialRank()).append('\t');
            rows.append(neighbor.getRelation().name().toLowerCase(Locale.ROOT)).append('\n');
        }
        return rows.toString();
    }

    /** Appends {@code value} with six decimals. {@code String.format} would take most of the time of an export. */
    static StringBuilder appendDecimal(StringBuilder out, float value) {
        long scaled = Math.round(Math.abs((double) value) * DECIMAL_SCALE);
        if (value < 0 && scaled > 0) {
            out.append('-');
        }
        out.append(scaled / DECIMAL_SCALE);
        // Adding DECIMAL_SCALE pads the fraction with zeros. The decimal point overwrites the leading 1.
        int pointIndex = out.length();
        out.append(DECIMAL_SCALE + scaled % DECIMAL_SCALE).setCharAt(pointIndex, '.');
        return out;
    }
}
