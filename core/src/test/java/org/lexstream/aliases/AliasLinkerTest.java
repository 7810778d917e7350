package org.lexstream.aliases;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.aliases.AliasLexicon.Term;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.curation.CurationDecision;
import org.lexstream.curation.CurationRules;
import org.lexstream.curation.DecisionAction;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Runs short documents through extraction, linking and grouping, with a lexicon that each test fills. */
class AliasLinkerTest {
    private static final LanguageProfile ENGLISH = LanguageProfile.load("en");
    private static final Map<String, String> TAGS = Map.of(
            "of", "ADP", "for", "ADP", "as", "ADP", "the", "DET", "and", "CCONJ", "or", "CCONJ", "who", "PRON", "also",
            "ADV", "known", "VERB", "said", "VERB");

    private final List<String> documents = new ArrayList<>();
    private final Map<Word, Term> terms = new HashMap<>();
    private final Map<Word, List<Word>> neighbors = new HashMap<>();
    private final Map<Word, Long> frequencies = new HashMap<>();
    private final List<CurationDecision> decisions = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    the Office of Refugee Resettlement ( ORR ) said | Office of Refugee Resettlement = ORR
                    the ORR ( Office of Refugee Resettlement ) said | Office of Refugee Resettlement = ORR
                    a gross domestic product , or GDP , fell | GDP = gross domestic product
                    the Trans - Pacific Partnership , also known as the TPP , fell | TPP = Trans-Pacific Partnership
                    the Department of Justice ( DoJ ) said | Department of Justice = DoJ
                    Director of the National Security Agency ( NSA ) | National Security Agency = NSA
                    improvised explosive devices ( IEDs ) | IEDs = improvised explosive devices
                    the U.S. Refugee Admissions Program ( USRAP ) | U.S. Refugee Admissions Program = USRAP
                    """)
    void oneDefinitionGivesSafeGroup(String text, String expected) {
        documents.add(text);
        assertThat(findGroups()).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "in Washington ( CNN ) said",
                "Tim Xavier ( TX ) said",
                "the Office of Refugee Resettlement and ORR",
                "NEW YORK POLICE DEPARTMENT ( NYPD ) SAID SO",
                "the Central Bank , or the FBI ."
            })
    void weakEvidenceGivesNoGroup(String text) {
        documents.add(text);
        assertThat(findGroups()).isEmpty();
    }

    @Test
    void initialsWithoutDefinitionRequireThreeDocuments() {
        addCopies(2, "the Federal Trade Commission said | the FTC said");
        assertThat(findGroups()).isEmpty();
        addCopies(1, "the Federal Trade Commission said | the FTC said");
        assertThat(findGroups()).containsExactly("Federal Trade Commission = FTC");
    }

    @Test
    void ambiguousAcronymIsNotExpandedAndJoinsNoMeanings() {
        documents.add("the American Psychological Association ( APA )");
        documents.add("the American Psychiatric Association ( APA )");
        assertThat(findGroups())
                .containsExactly(
                        "American Psychiatric Association = APA*", "American Psychological Association = APA*");
    }

    @Test
    void acronymThatIsCommonWordIsNotExpanded() {
        addCopies(5, "the World Health Organization ( WHO ) said who");
        addCopies(5, "Immigration and Customs Enforcement ( ICE )");
        addTerm(WordClass.NOUN, 5, "ice");
        assertThat(findGroups())
                .containsExactly("ICE* = Immigration and Customs Enforcement", "WHO* = World Health Organization");
    }

    @Test
    void longFormDoesNotRetrieveFrequentWordOrItsStem() {
        addCopies(5, "the Coastal Aid Relief Effort Scheme ( CARES )");
        addTerm(WordClass.NOUN, 100, "care", "cares");
        documents.add("the Harbor Aid Relief Plan ( HARP ) said harp");

        assertThat(findGroups())
                .containsExactly("CARES* = Coastal Aid Relief Effort Scheme*", "Harbor Aid Relief Plan* = HARP*");
    }

    @Test
    void acronymsThatDifferInCaseAreNotOneGroup() {
        addCopies(4, "a severe acute respiratory syndrome ( SARS )");
        documents.add("the Suspicious Activity Reports ( SARs )");

        assertThat(findGroups())
                .containsExactlyInAnyOrder(
                        "SARS = severe acute respiratory syndrome", "SARs* = Suspicious Activity Reports*");
    }

    @Test
    void surnameOfTwoFullNamesIsNotExpanded() {
        addTerm(WordClass.PROPN, 50, "Ada Quill");
        addTerm(WordClass.PROPN, 50, "Ben Quill");
        addCopies(10, "the Senator Ada Quill said | but Quill said");
        documents.add("but Ben Quill said | but Quill said");

        assertThat(findGroups()).containsExactly("Ada Quill = Quill*");
    }

    @Test
    void longHyphenatedWordIsLinkedToItsRareClosedForm() {
        Stream.of("pre-existing", "re-sign").forEach(lemma -> {
            addTerm(WordClass.ADJ, 50, lemma);
            frequencies.put(new Word(lemma.replace("-", ""), WordClass.ADJ), 3L);
        });

        assertThat(findGroups()).containsExactly("pre-existing = preexisting");
    }

    @Test
    void longFormsThatDifferByOneLetterOrHyphenAreOneMeaning() {
        documents.add("the Centre for Urban Programs ( CUP )");
        documents.add("the Centre for Urbane Programs ( CUP )");
        documents.add("the New Anticapitalist Party ( NAP )");
        documents.add("the New Anti - capitalist Party ( NAP )");

        assertThat(findGroups()).hasSize(2).noneMatch(group -> group.contains("*"));
    }

    @Test
    void acronymThatIsAlsoNameIsNotExpanded() {
        documents.add("the group Open Court Texas ( OCT )");
        addTerm(WordClass.PROPN, 40, "Oct");
        assertThat(findGroups()).containsExactly("OCT* = Open Court Texas*");
    }

    @Test
    void acronymThatIsMostlyUsedWithoutItsDefinitionIsNotExpanded() {
        documents.add("the group Answers for Growth ( AFG )");
        addCopies(5, "shares of AFG fell");
        assertThat(findGroups()).containsExactly("AFG* = Answers for Growth");

        addCopies(15, "shares of AFG fell");
        assertThat(findGroups()).containsExactly("AFG* = Answers for Growth*");
    }

    @Test
    void patternLinksMutualNeighborsUnlessCoordinated() {
        documents.add("the Care Act , also known as Healthplan , fell");
        assertThat(findGroups()).isEmpty();
        neighbors.put(addTerm(WordClass.PROPN, 50, "Care Act"), List.of(addTerm(WordClass.PROPN, 50, "Healthplan")));
        neighbors.put(Word.of("Healthplan", WordClass.PROPN), List.of(Word.of("Care Act", WordClass.PROPN)));
        assertThat(findGroups()).containsExactly("Care Act = Healthplan");
        documents.add("the Care Act and Healthplan");
        assertThat(findGroups()).isEmpty();
    }

    @Test
    void bareNamingVerbLinksNothing() {
        documents.add("a reform of the Old Act , called the New Act , passed");
        neighbors.put(addTerm(WordClass.PROPN, 50, "Old Act"), List.of(addTerm(WordClass.PROPN, 50, "New Act")));
        neighbors.put(Word.of("New Act", WordClass.PROPN), List.of(Word.of("Old Act", WordClass.PROPN)));
        assertThat(findGroups()).isEmpty();
    }

    @Test
    void shortFormRequiresOneDominantFullName() {
        addTerm(WordClass.PROPN, 50, "Ada Quill");
        addCopies(10, "the Senator Ada Quill said | but Quill said");
        assertThat(findGroups()).containsExactly("Ada Quill = Quill");
        addCopies(5, "but Ben Quill said | but Quill said");
        assertThat(findGroups()).isEmpty();
    }

    @Test
    void invertedNamesAreLinked() {
        addCopies(3, "the Department of Labor said | the Labor Department said");
        assertThat(findGroups()).containsExactly("Department of Labor = Labor Department");
    }

    @Test
    void spellingsRequireSharedNeighbors() {
        List<Word> shared = Stream.of("a", "b", "c", "d", "e")
                .map(lemma -> addTerm(WordClass.NOUN, 20, lemma))
                .toList();
        neighbors.put(addTerm(WordClass.NOUN, 90, "email"), shared);
        neighbors.put(addTerm(WordClass.NOUN, 20, "e-mail"), shared);
        neighbors.put(addTerm(WordClass.NOUN, 20, "emails"), shared.subList(0, 5));
        neighbors.put(addTerm(WordClass.NOUN, 90, "coop"), shared);
        neighbors.put(addTerm(WordClass.NOUN, 20, "co-op"), shared.subList(0, 2));
        assertThat(findGroups()).containsExactly("e-mail = email");
    }

    @Test
    void formsOfOneLemmaAndOpenCompoundsAreLinked() {
        addTerm(WordClass.VERB, 20, "cancel", "cancels", "canceled", "cancelled");
        Stream.of("cell", "phone", "cellphone").forEach(lemma -> addTerm(WordClass.NOUN, 20, lemma));
        frequencies.put(new Word("cell phone", WordClass.NOUN), 8L);
        assertThat(findGroups()).containsExactly("canceled = cancelled", "cell phone = cellphone");
    }

    @Test
    void decisionsSplitGroupsAndAddPairs() {
        documents.add("the Office of Refugee Resettlement ( ORR )");
        documents.add("the Federal Trade Commission ( FTC )");
        addDecision(DecisionAction.REJECT, "orr", "office of refugee resettlement", true);
        addDecision(DecisionAction.BLOCK, "ftc", null, false);
        addDecision(DecisionAction.APPROVE, "gop", "republican party", false);
        addDecision(DecisionAction.APPROVE, "fed", "central bank", true);
        assertThat(findGroups()).containsExactly("fed = central bank*", "gop = republican party", "orr*");
    }

    @Test
    void evidenceIsIndependentOfSentenceOrder() {
        List<String> sentences = List.of(
                "but Quill said", "the Senator Ada Quill said", "the FTC said", "the Federal Trade Commission said");
        assertThat(extractEvidence(String.join(" | ", sentences)))
                .extracting(Observation::type)
                .contains(EvidenceType.FULL_NAME, EvidenceType.INITIALS);
        assertThat(extractEvidence(String.join(" | ", sentences.reversed())))
                .isEqualTo(extractEvidence(String.join(" | ", sentences)));
    }

    private void addCopies(int count, String text) {
        documents.addAll(Collections.nCopies(count, text));
    }

    private void addDecision(DecisionAction action, String subject, String target, boolean oneWay) {
        decisions.add(new CurationDecision(action, subject, null, target, null, oneWay, "", Instant.EPOCH, null));
    }

    private Word addTerm(WordClass pos, long frequency, String... forms) {
        Word word = Word.of(forms[0], pos);
        terms.put(
                word,
                new Term(
                        word,
                        frequency,
                        Stream.of(forms)
                                .map(form -> new Profile.FormCount(form, frequency))
                                .toList()));
        return word;
    }

    private static Set<Observation> extractEvidence(String document) {
        return new EvidenceExtractor(ENGLISH)
                .extractEvidence(TestSentences.parseBlock(Stream.of(document.split(" \\| "))
                        .map(sentence -> Stream.of(sentence.split(" "))
                                .map(token -> token + '/' + guessTag(token))
                                .collect(Collectors.joining(" ")))
                        .toList()));
    }

    private static String guessTag(String token) {
        if (!Character.isLetter(token.charAt(0))) {
            return "PUNCT";
        }
        return TAGS.getOrDefault(token, Character.isUpperCase(token.charAt(0)) ? "PROPN" : "NOUN");
    }

    /** Returns each group as its names, with an asterisk after those that are not expandable. */
    private List<String> findGroups() {
        Map<String, Map<Observation, Long>> counts = new HashMap<>();
        documents.stream()
                .flatMap(text -> extractEvidence(text).stream())
                .forEach(observation -> counts.computeIfAbsent(observation.subject(), _ -> new HashMap<>())
                        .merge(observation, 1L, Long::sum));
        AliasLinker linker = new AliasLinker(new FakeLexicon(), ENGLISH);
        List<AliasLink> links = new ArrayList<>();
        counts.forEach((subject, rows) -> links.addAll(linker.linkSubject(new SubjectEvidence(subject, rows))));
        terms.values().forEach(term -> links.addAll(linker.linkTerm(term)));
        return AliasGrouper.groupLinks(links, new CurationRules(decisions)).values().stream()
                .map(group -> group.names().stream()
                        .map(name -> name.display() + (name.expandable() ? "" : "*"))
                        .collect(Collectors.joining(" = ")))
                .toList();
    }

    private final class FakeLexicon implements AliasLexicon {
        @Override
        public Term findTerm(Word word) {
            return terms.get(word);
        }

        @Override
        public List<Term> findNeighbors(Word word, int maxCount) {
            return neighbors.getOrDefault(word, List.of()).stream()
                    .map(terms::get)
                    .limit(maxCount)
                    .toList();
        }

        @Override
        public List<Term> findSameSpellingKey(Word word) {
            String key = ENGLISH.spellingRules().canonicalize(word.lemma());
            return terms.values().stream()
                    .filter(term -> !term.word().equals(word)
                            && ENGLISH.spellingRules()
                                    .canonicalize(term.word().lemma())
                                    .equals(key))
                    .toList();
        }

        @Override
        public List<Word> findWordsByForm(String form) {
            return List.of();
        }

        @Override
        public long getFrequency(Word word) {
            return frequencies.getOrDefault(word, 0L);
        }

        @Override
        public Headword findHeadword(Word word) {
            return null;
        }
    }
}
