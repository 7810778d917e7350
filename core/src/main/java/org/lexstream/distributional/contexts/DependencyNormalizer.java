package org.lexstream.distributional.contexts;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;
import org.lexstream.io.SymbolTable;
import org.lexstream.text.Upos;

/**
 * Rewrites dependency trees with Universal Dependencies or older English labels into one set of relations. A
 * preposition is collapsed into the relation of its object, a passive subject becomes an object, a predicate replaces
 * its copula as head, and every conjunct attaches to the first one by an undirected relation. Not thread-safe.
 */
final class DependencyNormalizer {
    private static final int NONE = -1;
    /** Bounds each walk up the tree, because the input may contain cycles. */
    private static final int MAX_CHAIN_LENGTH = 32;

    /** How a label takes part in the rewriting. */
    private enum Role {
        PLAIN,
        PREPOSITION,
        PREPOSITION_OBJECT,
        PREPOSITION_CLAUSE,
        CASE,
        OBLIQUE,
        PREDICATE,
        CONJUNCT
    }

    /** A parser's label, with the relation that it gets unless the rewriting assigns another. */
    private record ParsedLabel(Role role, int relation) {}

    private final Vocabulary vocabulary;
    private final TokenBuffer tokens;
    private final SymbolTable labelNames = new SymbolTable();
    private final List<ParsedLabel> labels = new ArrayList<>();
    private final SymbolTable relationNames = new SymbolTable();
    private final IntArrayList governorKinds = new IntArrayList();
    private final IntArrayList dependentKinds = new IntArrayList();
    private final Int2IntOpenHashMap prepositionRelationsByLemma = new Int2IntOpenHashMap();
    private final int prepositionRelation;
    private final int copulaRelation;
    private final int particleRelation;

    // The tree as parsed. Indexes and values are offsets in the current sentence, or NONE.
    private final Role[] roles = new Role[InputLimits.MAX_SENTENCE_TOKENS];
    private final int[] heads = new int[InputLimits.MAX_SENTENCE_TOKENS];
    private final int[] caseMarkers = new int[InputLimits.MAX_SENTENCE_TOKENS];
    private final int[] predicates = new int[InputLimits.MAX_SENTENCE_TOKENS];

    DependencyNormalizer(Vocabulary vocabulary, TokenBuffer tokens) {
        this.vocabulary = vocabulary;
        this.tokens = tokens;
        prepositionRelation = internRelation("prep");
        copulaRelation = internRelation("cop");
        particleRelation = internRelation("prt");
    }

    /** Returns whether {@code relation} attaches a particle to its verb. */
    boolean isParticleRelation(int relation) {
        return relation == particleRelation;
    }

    /** Returns the context kind that {@code relation} gives its governor. */
    int getGovernorKind(int relation) {
        return governorKinds.getInt(relation);
    }

    /** Returns the context kind that {@code relation} gives its dependent. */
    int getDependentKind(int relation) {
        return dependentKinds.getInt(relation);
    }

    /** Returns the index of a parser's label, which {@link #normalizeSentence} expects in the buffer's relations. */
    int internLabel(ByteSource label) {
        int index = labelNames.intern(label);
        if (index == labels.size()) {
            labels.add(parseLabel(label.decodeRemaining().toLowerCase(Locale.ROOT)));
        }
        return index;
    }

    private ParsedLabel parseLabel(String label) {
        String name = canonicalizeLabel(label);
        return switch (name) {
            case "prep", "agent" -> new ParsedLabel(Role.PREPOSITION, internRelation("npadvmod"));
            case "pobj" -> new ParsedLabel(Role.PREPOSITION_OBJECT, internRelation(name));
            case "pcomp" -> new ParsedLabel(Role.PREPOSITION_CLAUSE, internRelation(name));
            case "case" -> new ParsedLabel(Role.CASE, internRelation(name));
            case "obl" -> new ParsedLabel(Role.OBLIQUE, internRelation("npadvmod"));
            case "nmod" -> new ParsedLabel(Role.OBLIQUE, internRelation(name));
            case "attr", "acomp" -> new ParsedLabel(Role.PREDICATE, internRelation("xcomp"));
            case "conj" -> new ParsedLabel(Role.CONJUNCT, internRelation(name));
            default -> new ParsedLabel(Role.PLAIN, internRelation(name));
        };
    }

    /** Maps equivalent labels to one name. A subtype after a colon is dropped unless it is listed here. */
    private static String canonicalizeLabel(String label) {
        return switch (label) {
            case "subj", "suj" -> "nsubj";
            case "dobj", "nsubjpass", "nsubj:pass" -> "obj";
            case "csubjpass", "csubj:pass" -> "csubj";
            case "dative" -> "iobj";
            case "nmod:poss" -> "poss";
            case "nn", "flat" -> "compound";
            case "tmod", "npmod", "nmod:tmod", "nmod:npmod", "nmod:unmarked" -> "npadvmod";
            case "rcmod", "acl:relcl", "advcl:relcl" -> "relcl";
            case "oprd" -> "xcomp";
            case "partmod", "infmod", "vmod" -> "acl";
            case "auxpass" -> "aux";
            case "compound:prt" -> "prt";
            case "neg" -> "advmod";
            case "predet" -> "det";
            default -> label.contains(":") ? canonicalizeLabel(label.substring(0, label.indexOf(':'))) : label;
        };
    }

    private int internRelation(String name) {
        int relation = relationNames.intern(name);
        if (relation == governorKinds.size()) {
            boolean isDirected = !name.equals("conj");
            governorKinds.add(vocabulary.internLabel(Channel.SYNTAX.formatKind(isDirected ? name + '>' : name)));
            dependentKinds.add(vocabulary.internLabel(Channel.SYNTAX.formatKind(isDirected ? name + '<' : name)));
        }
        return relation;
    }

    private int internPrepositionRelation(int prepositionToken) {
        int lemma = tokens.lemmas[prepositionToken];
        int relation = prepositionRelationsByLemma.getOrDefault(lemma, NONE);
        if (relation == NONE) {
            relation = internRelation("prep_" + vocabulary.getLemmas().getText(lemma));
            prepositionRelationsByLemma.put(lemma, relation);
        }
        return relation;
    }

    /** Replaces the parser's heads and labels of the tokens from {@code start} to {@code end}, exclusive, in place. */
    void normalizeSentence(int start, int end) {
        int length = end - start;
        readTree(start, length);
        for (int offset = 0; offset < length; offset++) {
            int governor = heads[offset] == NONE ? NONE : rewriteAttachment(start, offset);
            if (governor != NONE && predicates[governor] != NONE) {
                governor = predicates[governor];
            }
            tokens.governors[start + offset] = governor == NONE || governor == offset ? NONE : start + governor;
        }
        for (int offset = 0; offset < length; offset++) {
            if (predicates[offset] != NONE) {
                promotePredicate(start + predicates[offset], start + offset);
            }
        }
    }

    private void readTree(int start, int length) {
        Arrays.fill(caseMarkers, 0, length, NONE);
        Arrays.fill(predicates, 0, length, NONE);
        for (int offset = 0; offset < length; offset++) {
            int token = start + offset;
            ParsedLabel label = labels.get(tokens.relations[token]);
            int head = Math.max(NONE, tokens.governors[token] - start);
            roles[offset] = label.role;
            heads[offset] = head;
            tokens.relations[token] = label.relation;
            if (head != NONE && label.role == Role.CASE && tokens.hasUpos(token, Upos.ADP)) {
                caseMarkers[head] = offset;
            } else if (head != NONE && label.role == Role.PREDICATE && tokens.hasUpos(start + head, Upos.AUX)) {
                predicates[head] = offset;
            }
        }
    }

    /** Gives {@code predicate} the attachment of {@code copula}, and makes the copula its dependent. */
    private void promotePredicate(int predicate, int copula) {
        if (tokens.governors[copula] != predicate) {
            tokens.governors[predicate] = tokens.governors[copula];
            tokens.relations[predicate] = tokens.relations[copula];
            tokens.governors[copula] = predicate;
            tokens.relations[copula] = copulaRelation;
        }
    }

    /** Sets the relation of the token at {@code offset}, which has a head, and returns the offset of its governor. */
    private int rewriteAttachment(int start, int offset) {
        int token = start + offset;
        int head = heads[offset];
        return switch (roles[offset]) {
            case PREPOSITION -> {
                if (!tokens.isContent(token)) {
                    tokens.relations[token] = prepositionRelation;
                }
                yield head;
            }
            case CASE -> {
                if (caseMarkers[head] != offset || roles[head] != Role.OBLIQUE) {
                    yield head;
                }
                tokens.relations[token] = prepositionRelation;
                yield heads[head];
            }
            case PREPOSITION_OBJECT -> {
                tokens.relations[token] = internPrepositionRelation(start + head);
                yield findPrepositionGovernor(start, head);
            }
            case PREPOSITION_CLAUSE -> {
                int governor = findPrepositionGovernor(start, head);
                boolean modifiesNoun = governor != NONE && tokens.hasUpos(start + governor, Upos.NOUN);
                tokens.relations[token] = internRelation(modifiesNoun ? "acl" : "advcl");
                yield governor;
            }
            case OBLIQUE -> {
                if (caseMarkers[offset] != NONE) {
                    tokens.relations[token] = internPrepositionRelation(start + caseMarkers[offset]);
                }
                yield head;
            }
            case CONJUNCT -> findFirstConjunct(head);
            case PLAIN, PREDICATE -> head;
        };
    }

    private int findFirstConjunct(int conjunct) {
        int first = conjunct;
        for (int step = 0; step < MAX_CHAIN_LENGTH && roles[first] == Role.CONJUNCT && heads[first] != NONE; step++) {
            first = heads[first];
        }
        return first;
    }

    /** Returns the offset of the word that a preposition attaches to, skipping other prepositions as in "out of". */
    private int findPrepositionGovernor(int start, int preposition) {
        int governor = heads[preposition];
        for (int step = 0; step < MAX_CHAIN_LENGTH && governor != NONE; step++) {
            if (roles[governor] != Role.PREPOSITION && !tokens.hasUpos(start + governor, Upos.ADP)) {
                break;
            }
            governor = heads[governor];
        }
        return governor;
    }
}
