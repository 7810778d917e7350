package org.lexstream.http.routes;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.avro.Change;
import org.lexstream.avro.Entry;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.protocol.Topic;
import org.lexstream.text.Word;

/** The {@code changes} and {@code neighbors} topics as server-sent events. */
record EventRoutes(ServiceHolder service) {
    private static final QueryParameter<Integer> RECENT =
            QueryParameter.ofInteger("recent", "Start with up to this many past changes.", 0, Integer.MAX_VALUE);
    private static final QueryParameter<String> AFTER = QueryParameter.ofPattern(
            "after",
            "The id of the last event received, like the Last-Event-ID header.",
            "an event id",
            EventId.PATTERN);

    private static final QueryParameter<String> WORDS = QueryParameter.ofText(
            "word", "Send only the events of these comma-separated lemmas, whether or not they have an entry yet.");

    List<Route> createRoutes() {
        return List.of(
                Route.get("/api/changes", "The changes from now on, as server-sent events.", RECENT, AFTER, WORDS)
                        .respondWithEvents(request -> createStream(
                                request,
                                Topic.CHANGES,
                                Change.class,
                                request.findParameter(RECENT).orElse(0))),
                Route.get("/api/neighbors", "Every entry, then each update, as server-sent events.", AFTER, WORDS)
                        .respondWithEvents(
                                request -> createStream(request, Topic.NEIGHBORS, Entry.class, Long.MAX_VALUE)));
    }

    /** The whole text is a candidate too, since a lemma may contain a comma. */
    private static Set<String> parseLemmas(String text) {
        return Stream.concat(Stream.of(text), Stream.of(text.split(",")))
                .map(Word::normalize)
                .collect(Collectors.toSet());
    }

    private TopicEventStream createStream(
            ApiRequest request, Topic topic, Class<? extends SpecificRecord> valueType, long replayCount) {
        EventId resumeId = request.findHeader("Last-Event-ID")
                .map(AFTER::parse)
                .or(() -> request.findParameter(AFTER))
                .map(EventId::parse)
                .orElse(null);
        return new TopicEventStream(
                service,
                topic,
                valueType,
                resumeId,
                replayCount,
                request.findParameter(WORDS).map(EventRoutes::parseLemmas).orElse(Set.of()));
    }
}
