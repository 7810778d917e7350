// The page's one status poll and one event stream. Both recover after a failure, and pause while the tab is hidden.
import { fetchJson } from './api.js';
import { requestRender } from './renderer.js';
import { markResourcesStale, reloadResources, updateResources } from './resources.js';

const POLL_INTERVAL_MS = 2000;
const POLL_TIMEOUT_MS = 15_000;
const RATE_WINDOW_MS = 60_000;
const MAX_CHANGES = 40;
const CHANGE_RENDER_DELAY_MS = 300;
/** An event can arrive before the service's replica has its entry, so resources stay stale for this long after one. */
const REPLICA_DELAY_MS = 5000;
/** The status fields that change when query results may have changed. */
const CONTENT_FIELDS = ['documents', 'tokens', 'entries', 'pendingChanges', 'refreshes', 'liveRetrainings', 'fullRetrainings'];

export const connection = {
  /** 'connecting', 'online', 'starting' or 'offline'. */
  state: 'connecting',
  /** The last response of /api/status, and its time. */
  status: null,
  updatedAt: null,
  documentsPerMinute: 0,
  /** The latest events of /api/changes, newest first, each with an `id`. */
  changes: [],
  isStreaming: false,
};

let eventSource = null;
let lastChangeTime = 0;
let changeRenderTimer = null;
let documentCountSamples = [];

function closeEventStream() {
  eventSource?.close();
  eventSource = null;
  connection.isStreaming = false;
}

function addChange(change, streamStartTime) {
  if (Date.parse(change.at) >= streamStartTime) lastChangeTime = Date.now();
  const id = [change.lemma, change.pos, change.kind, change.at].join('|');
  // The stream is ordered only within a partition, and repeats recent events when it is opened again.
  connection.changes = [{ ...change, id }, ...connection.changes.filter(other => other.id !== id)]
    .sort((first, second) => Date.parse(second.at) - Date.parse(first.at))
    .slice(0, MAX_CHANGES);
  changeRenderTimer ??= setTimeout(() => {
    changeRenderTimer = null;
    requestRender();
  }, CHANGE_RENDER_DELAY_MS);
}

/** After an error the next successful poll opens a new stream: EventSource itself gives up on an error status. */
function openEventStream() {
  const startTime = Date.now();
  eventSource = new EventSource(`api/changes?recent=${MAX_CHANGES}`);
  eventSource.onmessage = event => addChange(JSON.parse(event.data), startTime);
  eventSource.addEventListener('start', () => {
    connection.isStreaming = true;
    requestRender();
  });
  eventSource.onerror = () => {
    closeEventStream();
    requestRender();
  };
}

function computeDocumentsPerMinute(documentCount, now) {
  documentCountSamples = [...documentCountSamples.filter(({ time }) => now - time < RATE_WINDOW_MS), { time: now, documentCount }];
  const [oldest] = documentCountSamples;
  return Math.max(0, documentCount - oldest.documentCount) * 60_000 / (now - oldest.time || 1);
}

function applyStatus(status) {
  const now = Date.now();
  const previous = connection.status;
  const hasChanged = previous && CONTENT_FIELDS.some(field => previous[field] !== status[field]);
  if (connection.state === 'offline' || connection.state === 'starting') reloadResources();
  else if (hasChanged || now - lastChangeTime < REPLICA_DELAY_MS) markResourcesStale();
  Object.assign(connection, { state: 'online', status, updatedAt: now, documentsPerMinute: computeDocumentsPerMinute(status.documents, now) });
  updateResources();
  if (!eventSource && !document.hidden) openEventStream();
}

async function pollStatus() {
  if (!document.hidden || !connection.status) {
    await fetchJson('status', {}, { signal: AbortSignal.timeout(POLL_TIMEOUT_MS) }).then(applyStatus, error => {
      connection.state = error.status === 503 ? 'starting' : 'offline';
      closeEventStream();
    });
    requestRender();
  }
  setTimeout(pollStatus, POLL_INTERVAL_MS);
}

export function startConnection() {
  // All tabs share the browser's six connections to the server.
  document.addEventListener('visibilitychange', () => document.hidden && closeEventStream());
  pollStatus();
}
