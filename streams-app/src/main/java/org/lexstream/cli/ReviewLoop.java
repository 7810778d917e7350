package org.lexstream.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Relation;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.admin.ConflictException;
import org.lexstream.lexicon.admin.CurationService;
import org.lexstream.lexicon.admin.DecisionOutcome;
import org.lexstream.lexicon.admin.KeyedDecision;
import org.lexstream.lexicon.query.ReviewQueue;
import org.lexstream.text.WordClass;

/** Interactive review: prints the next pair of the queue, and reads a one-key command from standard input. */
final class ReviewLoop {
    private static final String COMMAND_KEYS = "aonrxsuq";
    private static final String PROMPT =
            "a approve, o one way, n neighbor but no synonym, r reject, x antonyms, s skip, u undo, q quit: ";

    private final ReviewQueue queue;
    private final CurationService curation;
    private final PrintWriter out;
    private final String author;
    private final Deque<KeyedDecision> undoStack = new ArrayDeque<>();
    private int skipCount;

    ReviewLoop(ReviewQueue queue, CurationService curation, PrintWriter out, String author) {
        this.queue = queue;
        this.curation = curation;
        this.out = out;
        this.author = author;
    }

    /** Runs until the queue is empty, the user quits or standard input ends. */
    void run(@Nullable WordClass pos) throws IOException, InterruptedException {
        while (true) {
            List<ReviewQueue.Item> items = queue.getItems(pos, skipCount, 1);
            if (items.isEmpty()) {
                out.println("No pair is left to review.");
                return;
            }
            ReviewQueue.Item item = items.getFirst();
            out.print(CurationFormatter.formatItem(item) + PROMPT);
            out.flush();
            int key = readCommandKey();
            out.println();
            switch (key) {
                case 'a' -> recordDecision(createDecision(Action.APPROVE, item));
                case 'o' -> {
                    Decision decision = createDecision(Action.APPROVE, item);
                    decision.setOneWay(true);
                    recordDecision(decision);
                }
                case 'r' -> recordDecision(createDecision(Action.REJECT, item));
                case 'n' -> recordRelation(item, Relation.RELATED);
                case 'x' -> recordRelation(item, Relation.ANTONYM);
                case 's' -> skipCount++;
                case 'u' -> undoLastDecision();
                default -> {
                    return;
                }
            }
        }
    }

    /** Returns the next of {@link #COMMAND_KEYS} on standard input, or -1 at its end. */
    private static int readCommandKey() throws IOException {
        int key;
        do {
            key = Character.toLowerCase(System.in.read());
        } while (key >= 0 && COMMAND_KEYS.indexOf(key) < 0);
        return key;
    }

    private static Decision createDecision(Action action, ReviewQueue.Item item) {
        return Decisions.of(action, item.word(), item.other(), EntryMapper.toPos(item.pos()));
    }

    private void recordRelation(ReviewQueue.Item item, Relation relation) throws InterruptedException {
        Decision decision = createDecision(Action.RELABEL, item);
        decision.setRelation(relation);
        recordDecision(decision);
    }

    private void recordDecision(Decision decision) throws InterruptedException {
        try {
            DecisionOutcome outcome = curation.recordDecision(decision, author, false);
            if (outcome.wasRecorded()) {
                undoStack.push(requireNonNull(outcome.decision()));
            }
            outcome.listNotices().forEach(out::println);
            out.println(CurationFormatter.formatOutcome(outcome) + "\n");
        } catch (ConflictException | BadInputException e) {
            out.println(e.getMessage() + "\n");
        }
    }

    private void undoLastDecision() throws InterruptedException {
        KeyedDecision last = undoStack.poll();
        try {
            out.println((last == null
                            ? "No decision of this session is left to undo."
                            : CurationFormatter.formatUndo(curation.undoDecision(last.key(), last.version())))
                    + "\n");
        } catch (ConflictException e) {
            out.println(e.getMessage() + "\n");
        }
    }
}
