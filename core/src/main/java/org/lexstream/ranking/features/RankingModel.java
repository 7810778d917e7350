package org.lexstream.ranking.features;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * The {@link ScoringNetwork} of each kind of evidence, by name. A feature that has none enters with its fixed weight.
 *
 * <p>The text format has one line for each row of a network: the name, then the numbers, separated by tabs.
 */
public record RankingModel(Map<String, ScoringNetwork> networks) {
    /** The model of the paper's presets. */
    public static final RankingModel FIXED_WEIGHTS = new RankingModel(Map.of());

    /** Loads the resource on first use. */
    private static final class TrainedModelHolder {
        static final RankingModel MODEL = readResource();

        private static RankingModel readResource() {
            try (InputStream in = requireNonNull(RankingModel.class.getResourceAsStream("ranking-model.tsv"))) {
                return parse(new String(in.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public RankingModel {
        networks = Collections.unmodifiableSortedMap(new TreeMap<>(networks));
    }

    /** Returns the model of the default preset, which the benchmark module's {@code RankingTrainer} writes. */
    public static RankingModel getTrained() {
        return TrainedModelHolder.MODEL;
    }

    /** Parses the text format. Lines that start with {@code #} are comments. */
    public static RankingModel parse(String text) {
        Map<String, List<double[]>> rowsByName = new HashMap<>();
        for (String line : text.lines().filter(each -> !each.startsWith("#")).toList()) {
            String[] cells = line.split("\t", -1);
            rowsByName
                    .computeIfAbsent(cells[0], _ -> new ArrayList<>())
                    .add(Arrays.stream(cells)
                            .skip(1)
                            .mapToDouble(Double::parseDouble)
                            .toArray());
        }
        Map<String, ScoringNetwork> networks = new HashMap<>();
        rowsByName.forEach((name, rows) -> networks.put(name, new ScoringNetwork(rows.toArray(double[][]::new))));
        return new RankingModel(networks);
    }

    /** Returns the text format, with five significant digits. */
    public String format() {
        StringBuilder text = new StringBuilder();
        networks.forEach((name, network) -> {
            for (double[] row : network.rows()) {
                text.append(name);
                Arrays.stream(row).forEach(value -> text.append(String.format(Locale.ROOT, "\t%.5g", value)));
                text.append('\n');
            }
        });
        return text.toString();
    }
}
