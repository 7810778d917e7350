package org.lexstream.lexicon.admin;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.Plurals;
import org.lexstream.io.TextFormats;

/**
 * What a requested decision did, as read from the lexicon afterwards. The component names are JSON field names.
 *
 * @param line the line of the row in its table; null outside an import
 * @param summary the decision with its words resolved; empty for an invalid row
 * @param message the cause of a status other than {@link Status#APPLIED}, or a detail of the effect
 * @param decision the stored decision; null if the request is refused
 * @param replaced the decisions that it deleted, which an undo restores
 * @param rules the default search rules that now connect its two words, in Solr's format
 * @param removedRules the expansions that the default search rules lost, as {@code text => synonym}
 */
public record DecisionOutcome(
        Status status,
        @Nullable Long line,
        String summary,
        @Nullable String message,
        @Nullable KeyedDecision decision,
        List<KeyedDecision> replaced,
        List<String> rules,
        List<String> removedRules,
        List<String> warnings) {

    /** How a request ended. */
    public enum Status {
        @JsonProperty("applied")
        APPLIED,
        /** The same decision was already in force, and nothing was written. */
        @JsonProperty("unchanged")
        UNCHANGED,
        /** Stored, but without effect on the present lexicon. */
        @JsonProperty("inactive")
        INACTIVE,
        /** Not stored. */
        @JsonProperty("refused")
        REFUSED
    }

    /** Returns whether the request wrote its decision. */
    public boolean wasRecorded() {
        return status == Status.APPLIED || status == Status.INACTIVE;
    }

    /** Returns what the user must know beyond the summary and the rules, with the line of an imported row. */
    public List<String> listNotices() {
        List<String> notices = new ArrayList<>();
        switch (status) {
            case REFUSED ->
                notices.add(
                        summary.isEmpty()
                                ? String.valueOf(message)
                                : "'%s' is refused: %s".formatted(summary, message));
            case INACTIVE -> notices.add("'%s' is stored, but has no effect now: %s".formatted(summary, message));
            case UNCHANGED -> {
                if (line == null) {
                    notices.add(String.valueOf(message));
                }
            }
            case APPLIED -> {}
        }
        replaced.forEach(previous -> notices.add("'%s' replaces %s".formatted(summary, previous.describeWithAuthor())));
        notices.addAll(warnings);
        return notices.stream()
                .map(notice -> line == null ? notice : "line " + line + ": " + notice)
                .toList();
    }

    /** Returns a line such as "3 rows: 2 applied, 1 refused". */
    public static String summarizeRows(List<DecisionOutcome> outcomes) {
        Map<Status, Long> counts = outcomes.stream()
                .collect(Collectors.groupingBy(DecisionOutcome::status, TreeMap::new, Collectors.counting()));
        StringJoiner details = new StringJoiner(", ", ": ", "").setEmptyValue("");
        counts.forEach((status, count) ->
                details.add(String.format(Locale.ROOT, "%,d %s", count, TextFormats.formatConstant(status))));
        return Plurals.formatCount(outcomes.size(), "row") + details;
    }
}
