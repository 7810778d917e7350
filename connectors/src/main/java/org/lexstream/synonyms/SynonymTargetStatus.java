package org.lexstream.synonyms;

import org.jspecify.annotations.Nullable;

/**
 * The state of one target. The component names are JSON field names of {@code /api/status}.
 *
 * @param type "file", "solr" or "elasticsearch"
 * @param location the path or URL
 * @param state "starting" until the first attempt, and then "ok" or "failing"
 * @param message a summary of the rules, or the cause of the failure
 * @param rules the number of rules in the last successful delivery
 * @param failures the number of consecutive failed attempts
 * @param deliveredAt when the target last accepted rules from this process
 * @param checkedAt the time of the last attempt
 */
public record SynonymTargetStatus(
        String type,
        String location,
        String state,
        String message,
        int rules,
        int failures,
        @Nullable String deliveredAt,
        @Nullable String checkedAt) {}
