package org.lexstream.annotation;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.text.Normalizer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;

class AnnotatorTest {
    private static final String ENGLISH_TEXT =
            "The council said on Monday that it would close two schools before the end of the year.";
    private static final String FRENCH_TEXT =
            "Le conseil a annoncé lundi qu'il fermerait deux écoles avant la fin de l'année.";

    private static final Annotator ENGLISH = Annotator.of("en");
    private static final Annotator FRENCH = new LazyAnnotator("fr");

    private static List<String> lemmatize(Annotator annotator, String text) {
        return annotator.annotateText(text).stream()
                .flatMap(sentence -> sentence.tokens().stream())
                .map(token -> Word.normalize(token.lemma()) + "|" + token.upos())
                .toList();
    }

    private static String joinForms(AnnotatedSentence sentence) {
        return sentence.tokens().stream()
                .map(token -> token.form() + (token.spaceAfter() ? " " : ""))
                .collect(joining())
                .strip();
    }

    @Test
    void englishWordsAreTaggedAndLemmatized() {
        assertThat(lemmatize(ENGLISH, "The court ruled that Trump’s ministers hadn't hoped for larger taxes on geese."))
                .contains("court|NOUN", "rule|VERB", "trump|PROPN", "'s|PART", "minister|NOUN", "not|PART")
                .contains("hope|VERB", "large|ADJ", "tax|NOUN", "goose|NOUN");
    }

    @Test
    void unknownWordsAreLemmatizedBySuffixRules() {
        assertThat(lemmatize(ENGLISH, "They have retweeted the hashtags.")).contains("retweet|VERB", "hashtag|NOUN");
    }

    @Test
    void frenchWordsAreTaggedAndLemmatized() {
        assertThat(lemmatize(
                        FRENCH, "Aujourd'hui, l’entreprise vendait de nouveaux journaux sur les carrières, dit-elle."))
                .contains("aujourd'hui|ADV", "entreprise|NOUN", "vendre|VERB", "nouveau|ADJ", "journal|NOUN")
                .contains("carrière|NOUN", "dire|VERB");
    }

    @Test
    void germanWordsAreTaggedAndLemmatized() {
        String text =
                "Am 3. Mai kauften die Hafenbehörden z. B. zwei größere Schiffe für Deutschlands Küste. „Wir wollen die EU-Regeln umsetzen.“ Das sagte Dr. Weber.";
        Annotator german = Annotator.of("de");

        assertThat(german.annotateText(text)).hasSize(3);
        assertThat(lemmatize(german, text))
                .contains(
                        "mai|NOUN",
                        "kaufen|VERB",
                        "hafenbehörde|NOUN",
                        "groß|ADJ",
                        "schiff|NOUN",
                        "deutschland|PROPN",
                        "eu-regel|NOUN",
                        "umsetzen|VERB");
        assertThat(german.isInLanguage(text, null)).isTrue();
        assertThat(german.isInLanguage(ENGLISH_TEXT, null)).isFalse();
        assertThat(ENGLISH.isInLanguage(text, null)).isFalse();
    }

    /** The test resources have a profile for "gsw" that names the German models. */
    @Test
    void profileWithModelsIsEnoughForAnotherLanguage() {
        Annotator annotator = Annotator.of("gsw");
        String text = "Die Kinder spielten gestern mit den neuen Hunden, weil sie nicht in der Schule waren.";

        assertThat(lemmatize(annotator, text)).contains("kind|NOUN", "spielen|VERB", "neu|ADJ");
        assertThat(annotator.isInLanguage(text, null)).isTrue();
        assertThat(annotator.isInLanguage(FRENCH_TEXT, null)).isFalse();
    }

    @Test
    void typographyDoesNotBreakWords() {
        assertThat(
                        lemmatize(
                                ENGLISH,
                                "The o\ufb03cer doesn\u00b4t like the vlog\u00ad\nger, the trom-\r\nbone or the anti-\nlobster law of the caf\ufffd."))
                .contains("officer|NOUN", "do|AUX", "vlogger|NOUN", "trombone|NOUN")
                .anyMatch(word -> word.startsWith("anti-lobster|"))
                .noneMatch(word -> word.startsWith("caf"));
    }

    @Test
    void jargonIsInTheLanguageOfItsStopWords() {
        String text = "Kubectl with etcd, kubelet and containerd, then the istio or an envoyproxy with grafana.";

        assertThat(ENGLISH.isInLanguage(text, null)).isTrue();
        assertThat(FRENCH.isInLanguage(text, "fr")).isFalse();
    }

    @Test
    void headlineWordIsProperNounOnlyIfCapitalizedInBody() {
        assertThat(lemmatize(ENGLISH, "Bush Signs New Budget For Schools\n\nThe law pleased Bush."))
                .contains("budget|NOUN", "school|NOUN")
                .doesNotContain("bush|NOUN");
    }

    @Test
    void abbreviationsDoNotEndASentence() {
        List<String> sentences = List.of(
                "Sen. John F. Smith left the U.S. Senate on Jan. 3 for $2.5 million.",
                "\"Why?\" he asked.",
                "\"I live in the U.S.\"",
                "The end (really!) came.");
        assertThat(ENGLISH.annotateText(String.join(" ", sentences)))
                .map(AnnotatorTest::joinForms)
                .isEqualTo(sentences);
        assertThat(FRENCH.annotateText("M. Durand a dit : « Non. » Il est parti."))
                .map(AnnotatorTest::joinForms)
                .containsExactly("M. Durand a dit : « Non. »", "Il est parti.");
    }

    @Test
    void blankLineEndsSentenceButLineWrapDoesNot() {
        assertThat(ENGLISH.annotateText("A title\r\n\r\nThe line is\r\nwrapped here."))
                .map(AnnotatorTest::joinForms)
                .containsExactly("A title", "The line is wrapped here.");
        assertThat(ENGLISH.annotateText("A title\n" + (ENGLISH_TEXT + " ").repeat(2)))
                .hasSize(3);
    }

    @Test
    void decomposedAccentsAndSoftHyphensDoNotAffectAnnotation() {
        String variant = Normalizer.normalize(FRENCH_TEXT, Normalizer.Form.NFD).replace("conseil", "con\u00adseil");
        assertThat(FRENCH.annotateText(variant)).isEqualTo(FRENCH.annotateText(FRENCH_TEXT));
    }

    @Test
    void languageLabelIsUsedOnlyForShortText() {
        assertThat(ENGLISH.isInLanguage(ENGLISH_TEXT, "fr")).isTrue();
        assertThat(ENGLISH.isInLanguage(FRENCH_TEXT, "en-US")).isFalse();
        assertThat(FRENCH.isInLanguage(FRENCH_TEXT, null)).isTrue();
        assertThat(FRENCH.isInLanguage(ENGLISH_TEXT, null)).isFalse();
        assertThat(FRENCH.isInLanguage("El consejo dijo el lunes que cerraría dos escuelas antes de fin de año.", null))
                .isFalse();
        assertThat(ENGLISH.isInLanguage("市议会周一表示将关闭两所学校。", "en")).isFalse();
        assertThat(ENGLISH.isInLanguage("Angela Merkel", "en-GB")).isTrue();
        assertThat(ENGLISH.isInLanguage("Angela Merkel", "de")).isFalse();
    }

    @Test
    void languageWithoutAnnotatorIsRejected() {
        assertThatThrownBy(() -> Annotator.of("ru"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("en, fr, de, not in 'ru'")
                .hasMessageContaining("send parsed sentences");
        assertThatThrownBy(() -> Annotator.requireModels("nl")).isInstanceOf(BadInputException.class);
    }

    @Test
    void lazyAnnotatorDefersLoadingUntilFirstUse() {
        Annotator annotator = new LazyAnnotator("ru");
        assertThatThrownBy(() -> annotator.annotateText("текст")).isInstanceOf(BadInputException.class);
    }

    @Test
    void randomTextKeepsEveryCharacterInSentencesOfBoundedLength() {
        Random random = new Random(5);
        String[] parts =
                "a|I|n't|'s|'|’|-|-t-il|l'|.|..|?|\"|»|)|3|U.S|é|😀|@|www.|Mr|e|nt|-ce| | | |,\n".split("\\|", -1);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(random.nextInt(600), 0, parts.length)
                    .mapToObj(part -> parts[part] + (random.nextInt(6) == 0 ? " " : ""))
                    .collect(joining());
            List<AnnotatedSentence> sentences = (round % 2 == 0 ? ENGLISH : FRENCH).annotateText(text);
            assertThat(sentences.stream()
                            .map(AnnotatorTest::joinForms)
                            .collect(joining())
                            .replace(" ", ""))
                    .isEqualTo(text.replaceAll("\\S{101,}|\\s", ""));
            assertThat(sentences)
                    .allMatch(sentence -> sentence.tokens().size() <= SentenceSplitter.MAX_SENTENCE_TOKENS);
        }
        assertThat(ENGLISH.annotateText("word ".repeat(600))).hasSize(3);
    }
}
