package org.lexstream.http.routes;

import static org.lexstream.http.routes.CommonParameters.FROM;
import static org.lexstream.http.routes.CommonParameters.TO;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.HttpException;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.lexicon.LexiconAdmin;
import org.lexstream.lexicon.admin.WithdrawalService;
import org.lexstream.lexicon.query.DocumentFilter;
import org.lexstream.lexicon.query.DocumentFinder;
import org.lexstream.lexicon.query.DocumentPreview;
import org.lexstream.lexicon.query.DocumentSelection;
import org.lexstream.lexicon.query.SelectionToken;
import org.lexstream.lexicon.query.SourceSummary;
import org.lexstream.runtime.BackgroundRebuild;

/** Document withdrawal and rebuilds. */
record MaintenanceRoutes(ServiceHolder service) {
    private static final int MAX_LISTED_IDS = 100;
    private static final QueryParameter<String> ID = QueryParameter.ofText("id", "A document id.");
    private static final QueryParameter<String> SOURCE =
            QueryParameter.ofText("source", "The source field of the documents.");

    private static final QueryParameter<Integer> EXPECT = QueryParameter.ofInteger(
            "expect",
            "Withdraw only if this many documents match. More than half of the lexicon requires it or selection.",
            0,
            Integer.MAX_VALUE);

    private static final QueryParameter<String> SELECTION = QueryParameter.ofPattern(
            "selection",
            "The selection field of a preview with the same conditions. Only its documents are withdrawn; if they have changed, the status is 409.",
            "the selection field of a preview",
            SelectionToken.REGEX);
    private static final QueryParameter<Integer> SKIP =
            QueryParameter.ofInteger("skip", "The number of previews to skip.", 0, Integer.MAX_VALUE);

    /**
     * The documents that match a filter.
     *
     * @param documents their number
     * @param ids the first {@link #MAX_LISTED_IDS} of their ids
     * @param selection identifies them in a withdrawal
     * @param totalDocuments the documents and skipped articles in the lexicon, before any withdrawal
     * @param previews as many of them, newest first; empty after a withdrawal
     */
    record DocumentsResponse(
            int documents, List<String> ids, String selection, long totalDocuments, List<DocumentPreview> previews) {
        static DocumentsResponse of(DocumentSelection selection, long totalDocuments, List<DocumentPreview> previews) {
            return new DocumentsResponse(
                    selection.documents().size(),
                    selection.documents().stream().limit(MAX_LISTED_IDS).toList(),
                    selection.token().format(),
                    totalDocuments,
                    previews);
        }
    }

    record SourcesResponse(List<SourceSummary> sources) {}

    record RebuildResponse(
            @JsonUnwrapped BackgroundRebuild.State state, List<BackgroundRebuild.SettingInfo> settings) {}

    /**
     * The body of a rebuild request.
     *
     * @param name name of the new data directory, which is created beside that of the service
     * @param settings the settings that differ from the current ones
     */
    record RebuildRequest(@Nullable String name, @Nullable Map<String, String> settings) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get(
                                "/api/documents",
                                "The documents that match all given conditions.",
                                ID,
                                SOURCE,
                                FROM,
                                TO,
                                SKIP)
                        .asScan()
                        .respondWithJson(DocumentsResponse.class, this::selectDocuments),
                Route.get("/api/documents/sources", "Each source with its number of documents, the largest first.")
                        .asScan()
                        .respondWithJson(
                                SourcesResponse.class,
                                _ -> new SourcesResponse(
                                        service.getReader().getDocuments().listSources())),
                Route.delete(
                                "/api/documents",
                                "Withdraw the matching documents, and start a full refresh.",
                                ID,
                                SOURCE,
                                FROM,
                                TO,
                                SELECTION,
                                EXPECT)
                        .asScan()
                        .respondWithJson(DocumentsResponse.class, this::withdrawDocuments),
                Route.get("/api/rebuild", "The progress of the last rebuild, and the settings that one may change.")
                        .respondWithJson(
                                RebuildResponse.class,
                                _ -> describeRebuild(service.getRebuild().getState())),
                Route.post("/api/rebuild", "Start a rebuild, or catch up one that has run before.")
                        .withJsonBody(RebuildRequest.class)
                        .respondWithJson(RebuildResponse.class, request -> describeRebuild(startRebuild(request))));
    }

    private DocumentsResponse selectDocuments(ApiRequest request) {
        DocumentFinder finder = service.getReader().getDocuments();
        DocumentSelection selection = finder.selectDocuments(parseFilter(request));
        return DocumentsResponse.of(
                selection,
                service.getAdmin().getWithdrawals().countDocuments(),
                finder.previewDocuments(selection).stream()
                        .skip(request.findParameter(SKIP).orElse(0))
                        .limit(MAX_LISTED_IDS)
                        .toList());
    }

    private DocumentsResponse withdrawDocuments(ApiRequest request) throws InterruptedException {
        LexiconAdmin admin = service.getAdmin();
        DocumentFilter filter = parseFilter(request);
        Optional<SelectionToken> token = request.findParameter(SELECTION).map(SelectionToken::parse);
        WithdrawalService.Plan plan = token.isPresent()
                ? admin.getWithdrawals().planPreviewedWithdrawal(filter, token.get())
                : admin.getWithdrawals().planWithdrawal(filter);
        DocumentSelection selection = plan.selection();
        int selectedCount = selection.documents().size();
        if (request.findParameter(EXPECT)
                .map(expected -> expected != selectedCount)
                .orElse(plan.needsConfirmation())) {
            throw new HttpException(
                    409,
                    "%s, so nothing was withdrawn; to confirm, send expect=%d"
                            .formatted(plan.describe(), selectedCount));
        }
        admin.getWithdrawals().withdrawDocuments(plan);
        var _ = admin.getRefreshes().requestRefresh();
        return DocumentsResponse.of(selection, plan.totalCount(), List.of());
    }

    private RebuildResponse describeRebuild(BackgroundRebuild.State state) {
        return new RebuildResponse(state, service.getRebuild().listSettings());
    }

    private BackgroundRebuild.State startRebuild(ApiRequest request) throws IOException {
        RebuildRequest body = request.readJsonBody(RebuildRequest.class);
        return service.getRebuild()
                .start(Objects.toString(body.name(), ""), Objects.requireNonNullElse(body.settings(), Map.of()));
    }

    private static DocumentFilter parseFilter(ApiRequest request) {
        return new DocumentFilter(
                request.findParameter(ID).stream().toList(),
                        request.findParameter(SOURCE).orElse(null),
                request.findParameter(FROM).orElse(null),
                        request.findParameter(TO).orElse(null));
    }
}
