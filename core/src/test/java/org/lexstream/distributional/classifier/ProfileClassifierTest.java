package org.lexstream.distributional.classifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lexstream.distributional.contexts.Channel;

class ProfileClassifierTest {
    /** Has only syntactic contexts, all of weight 1. An even context is a verb of which the word is the object. */
    private static final class SyntaxProfile implements ContextProfile {
        private final int[] contexts;

        SyntaxProfile(int... contexts) {
            this.contexts = contexts;
        }

        @Override
        public int[] getContexts(Channel channel) {
            return channel == Channel.SYNTAX ? contexts : new int[0];
        }

        @Override
        public short[] getWeights(Channel channel) {
            short[] weights = new short[getContexts(channel).length];
            Arrays.fill(weights, (short) 1);
            return weights;
        }

        @Override
        public byte[] getFamilies(Channel channel) {
            byte[] families = new byte[getContexts(channel).length];
            for (int i = 0; i < families.length; i++) {
                families[i] = ContextFamily.findIndex(channel, contexts[i] % 2 == 0 ? "s:obj<" : "s:prep_of>");
            }
            return families;
        }

        @Override
        public double getInverseNorm(Channel channel) {
            return channel == Channel.SYNTAX ? 1 / Math.sqrt(contexts.length) : 0;
        }
    }

    private final ProfileMatcher matcher = new ProfileMatcher();

    @Test
    void contextsOfTheNegativesAreDiscounted() {
        ProfileClassifier.Margins margins = ProfileClassifier.computeMargins(
                matcher,
                new SyntaxProfile(0, 1, 2, 3),
                List.of(new SyntaxProfile(0, 1), new SyntaxProfile(0, 9)),
                List.of(new SyntaxProfile(0, 1, 2, 700)));
        assertThat(margins.margins()[ContextFamily.ALL.indexOf(ContextFamily.OBJECT_OF)][0])
                .isCloseTo(1 / 4.0, within(1e-12));
        assertThat(margins.margins()[ContextFamily.ALL.indexOf(ContextFamily.HAS_PREPOSITIONAL_OBJECT)][0])
                .isCloseTo(0.5 / 4, within(1e-12));
        assertThat(margins.discounts()).isDeepEqualTo(new double[][] {{1.5 / 4}, {0}, {0}});
        assertThat(margins.overlaps()).isDeepEqualTo(new double[][] {{0.75}, {0}, {0}});
    }

    @Test
    void loadDiscardsThePreviousProfileEvenIfItWasRenumbered() {
        int[] contexts = {5, 6};
        matcher.load(Channel.SYNTAX, new SyntaxProfile(contexts));
        Arrays.fill(contexts, 0);
        assertThat(matcher.computeCosines(
                        Channel.SYNTAX, new SyntaxProfile(1, 2, 3, 4), List.of(new SyntaxProfile(4, 5, 6, 7))))
                .containsExactly(0.25);
    }

    @Test
    void contextsThatShareOnlyTheirLowBitsDoNotMatch() {
        assertThat(matcher.computeCosines(
                        Channel.SYNTAX,
                        new SyntaxProfile(1, 2, 3, 1 << 17),
                        List.of(new SyntaxProfile(1, 2 + (1 << 16), 3 + (1 << 20), 0))))
                .containsExactly(0.25);
    }
}
