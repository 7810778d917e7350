package org.lexstream.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.feeds.format.FeedFormatException;
import org.lexstream.feeds.format.FeedListParser;
import org.lexstream.io.InputLimits;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.runtime.FeedWorker;
import picocli.CommandLine.Option;

/** The options that specify the feeds that {@code run} polls. */
final class FeedOptions {
    private static final int MAX_LIST_BYTES = 16 << 20;

    @Option(names = "--feed", paramLabel = "URL", description = "An RSS, Atom or JSON feed to poll. Repeatable.")
    List<String> urls = new ArrayList<>();

    @Option(names = "--feeds", paramLabel = "FILE", description = "A list of feeds to poll: one URL per line, or OPML.")
    List<Path> listFiles = new ArrayList<>();

    /** Returns the validated configuration of the source connector; empty if no feed is specified. */
    Map<String, String> toConnectorConfig(Settings settings) throws IOException {
        List<String> feedUrls = new ArrayList<>();
        for (String url : urls) {
            feedUrls.add(parseUrl(url));
        }
        for (Path listFile : listFiles) {
            feedUrls.addAll(readListFile(listFile));
        }
        return FeedWorker.buildConnectorConfig(settings, feedUrls);
    }

    private static String parseUrl(String url) {
        try {
            return FeedListParser.parseFeedUrl(url).toString();
        } catch (FeedFormatException e) {
            throw new SettingException("--feed: " + e.getMessage());
        }
    }

    private static List<String> readListFile(Path file) throws IOException {
        String option = "--feeds " + file;
        if (!InputFiles.isReadableFile(file)) {
            throw new SettingException(option + ": not a readable file; use --feed for the URL of a feed");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(MAX_LIST_BYTES + 1);
            InputLimits.checkSize(option, content.length, MAX_LIST_BYTES, "bytes");
            return FeedListParser.parse(content);
        } catch (FeedFormatException e) {
            throw new SettingException(option + ": " + e.getMessage());
        }
    }
}
