package org.lexstream.lexicon.query;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.util.List;
import java.util.Set;

/**
 * The documents that match a {@link DocumentFilter}.
 *
 * @param documents sorted ids of the matching documents
 * @param keys record keys of all their parts
 * @param unknown requested ids that are neither current nor recently withdrawn
 * @param alreadyWithdrawn matching ids that were withdrawn recently
 * @param token identifies {@code documents} in a later request
 */
@JsonPropertyOrder({"documents", "keys", "unknown", "gone"})
public record DocumentSelection(
        Set<String> documents,
        Set<String> keys,
        List<String> unknown,
        @JsonProperty("gone") List<String> alreadyWithdrawn,
        @JsonIgnore SelectionToken token) {}
