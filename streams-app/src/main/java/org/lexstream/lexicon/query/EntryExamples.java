package org.lexstream.lexicon.query;

import java.util.List;
import org.lexstream.avro.Pos;

/** The example sentences of one entry. */
public record EntryExamples(String lemma, Pos pos, List<Example> examples) {}
