package org.lexstream.evaluation;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A titled table of results, in which every row has the same columns. The component names are JSON field names.
 */
public record ResultTable(String id, String title, List<Map<String, Object>> rows) {
    ResultTable(String id, String title) {
        this(id, title, new ArrayList<>());
    }

    /** Appends a row with one cell, and returns it. Columns keep their insertion order. */
    Map<String, Object> addRow(String column, Object label) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put(column, label);
        rows.add(row);
        return row;
    }

    /** Formats the title and the columns, with text aligned left and numbers aligned right. */
    public String toText() {
        List<StringBuilder> lines = new ArrayList<>();
        for (int i = 0; i <= rows.size(); i++) {
            lines.add(new StringBuilder());
        }
        rows.getFirst().forEach((column, firstCell) -> {
            List<String> cells = new ArrayList<>(List.of(column));
            rows.forEach(row -> cells.add(formatCell(column, row.getOrDefault(column, ""))));
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            String format = (firstCell instanceof String ? "  %-" : "  %") + width + "s";
            for (int i = 0; i < cells.size(); i++) {
                lines.get(i).append(String.format(format, cells.get(i)));
            }
        });
        return title + "\n" + String.join("\n", lines) + "\n";
    }

    private static String formatCell(String column, Object cell) {
        if (!(cell instanceof Double number)) {
            return cell.toString();
        }
        if (column.startsWith("p(")) {
            return number < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", number);
        }
        return String.format(Locale.ROOT, column.startsWith("+") ? "%+.1f" : "%.1f", number);
    }
}
