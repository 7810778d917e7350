package org.lexstream.cli;

import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.RecordFilter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that restrict a query to some documents. */
final class DocumentFilterOptions {
    @Mixin
    DateRangeOptions dateRange = new DateRangeOptions();

    @Option(names = "--source", paramLabel = "NAME", description = "Only documents of this source, in any case.")
    @Nullable
    String source;

    RecordFilter parseFilter() {
        return new RecordFilter(source, dateRange.parseFrom(), dateRange.parseTo());
    }
}
