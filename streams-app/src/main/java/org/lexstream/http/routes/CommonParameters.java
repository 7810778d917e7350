package org.lexstream.http.routes;

import java.time.LocalDate;
import org.lexstream.http.QueryParameter;
import org.lexstream.serde.DateParser;
import org.lexstream.text.WordClass;

/** Query parameters that several groups of routes share. */
final class CommonParameters {
    static final int DEFAULT_LIMIT = 10;

    static final QueryParameter<String> WORD =
            QueryParameter.ofText("word", "A lemma or any attested form.").asRequired();
    static final QueryParameter<String> OTHER =
            QueryParameter.ofText("other", "The word to compare it with.").asRequired();
    static final QueryParameter<WordClass> POS = QueryParameter.ofEnum("pos", "Only this word class.", WordClass.class);
    static final QueryParameter<Integer> LIMIT =
            QueryParameter.ofInteger("limit", "The maximum length of each list.", 1, 1_000);
    static final QueryParameter<LocalDate> FROM = QueryParameter.ofDate(
            "from", "The first day, month or year of the documents, inclusive.", DateParser::parseFirstDay);
    static final QueryParameter<LocalDate> TO = QueryParameter.ofDate(
            "to", "The last day, month or year of the documents, inclusive.", DateParser::parseLastDay);

    private CommonParameters() {}
}
