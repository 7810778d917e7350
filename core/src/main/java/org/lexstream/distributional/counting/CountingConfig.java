package org.lexstream.distributional.counting;

import org.lexstream.distributional.contexts.ContextConfig;
import org.lexstream.language.LanguageProfile;
import org.lexstream.lemmas.LemmaRepairer;

/**
 * The parameters that stored counts depend on. Changing any of them requires counting the corpus again.
 *
 * @param reservoirSize the number of sentences sampled for each word
 * @param partitionCount the number of tasks that the words are distributed over
 * @param lemmaRepairer maps each stored token to the word that it is counted as
 */
public record CountingConfig(
        ContextConfig contexts,
        LanguageProfile language,
        int reservoirSize,
        int partitionCount,
        LemmaRepairer lemmaRepairer) {}
