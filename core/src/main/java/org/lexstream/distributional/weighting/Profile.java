package org.lexstream.distributional.weighting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.ContextSink;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The weighted contexts and samples of one entry, as its counting task publishes them. Contexts and windows use the indexes of its
 * {@linkplain #readVocabulary own vocabulary}.
 *
 * @param forms the most frequent forms, in descending order of count
 * @param sentenceReferences the locations of the first sampled sentences
 * @param symbols the encoded {@link Vocabulary}
 * @param vectors {@code (kind lemma weight)*} for each of {@link Channel#COMPARED}
 * @param windows one section for each sample, in ascending order of priority
 */
public record Profile(
        Word word,
        long frequency,
        List<FormCount> forms,
        List<SentenceReference> sentenceReferences,
        ByteSource symbols,
        List<ByteSource> vectors,
        ByteSource windows) {
    /** A surface form and its number of occurrences. */
    public record FormCount(String text, long count) {
        /** Returns the forms with a positive count, in descending order of count and then by text. */
        public static List<FormCount> sortByCount(Map<String, Long> counts) {
            return counts.entrySet().stream()
                    .map(entry -> new FormCount(entry.getKey(), entry.getValue()))
                    .filter(form -> form.count > 0)
                    .sorted(Comparator.comparingLong(FormCount::count)
                            .reversed()
                            .thenComparing(FormCount::text))
                    .toList();
        }
    }

    /** Identifies a sentence by its reservoir {@code priority} for the word, within the document of {@code pointer}. */
    public record SentenceReference(long priority, int pointer) {}

    /** Decodes the lemmas and labels of the contexts and windows. Each call returns a new instance. */
    public Vocabulary readVocabulary() {
        return Vocabulary.read(symbols.duplicate());
    }

    /** Passes each context of {@code channel} to {@code sink}, with its weight. */
    public void readVector(Channel channel, ContextSink sink) {
        ByteSource in = vectors.get(channel.getCode()).duplicate();
        while (in.hasRemaining()) {
            long context = Vocabulary.packContext(in.readVarint(), in.readIndex());
            sink.add(context, in.readIndex());
        }
    }

    /** Returns a copy in which each context has the weight that {@code weighter} gives its old one, unless that is 0. */
    public Profile reweightContexts(LongBinaryOperator weighter) {
        List<ByteSource> newVectors = new ArrayList<>();
        for (Channel channel : Channel.COMPARED) {
            ByteSink out = new ByteSink();
            readVector(channel, (context, weight) -> {
                long newWeight = weighter.applyAsLong(context, weight);
                if (newWeight > 0) {
                    out.writeVarint(Vocabulary.getKind(context))
                            .writeIndex(Vocabulary.getLemma(context))
                            .writeIndex((int) newWeight);
                }
            });
            newVectors.add(new ByteSource(out.array(), 0, out.size()));
        }
        return new Profile(word, frequency, forms, sentenceReferences, symbols, newVectors, windows);
    }

    public byte[] encode() {
        ByteSink out = new ByteSink()
                .writeString(word.lemma())
                .writeByte(word.pos().getCode())
                .writeVarint(frequency);
        out.writeVarint(forms.size());
        forms.forEach(form -> out.writeString(form.text).writeVarint(form.count));
        out.writeVarint(sentenceReferences.size());
        sentenceReferences.forEach(
                reference -> out.writeLong(reference.priority).writeInt(reference.pointer));
        out.writeSection(symbols);
        vectors.forEach(out::writeSection);
        return out.writeBytes(windows).toArray();
    }

    /** Decodes a profile. The result shares {@code bytes}. */
    public static Profile read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        Word word = new Word(in.readString(), WordClass.fromCode(in.readByte()));
        long frequency = in.readVarlong();
        List<FormCount> forms = readList(in.readVarint(), () -> new FormCount(in.readString(), in.readVarlong()));
        List<SentenceReference> references =
                readList(in.readVarint(), () -> new SentenceReference(in.readLong(), in.readInt()));
        ByteSource symbols = in.readSection();
        List<ByteSource> vectors = readList(Channel.COMPARED.size(), in::readSection);
        return new Profile(word, frequency, forms, references, symbols, vectors, in);
    }

    private static <T> List<T> readList(int size, Supplier<T> elementReader) {
        List<T> elements = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            elements.add(elementReader.get());
        }
        return List.copyOf(elements);
    }
}
