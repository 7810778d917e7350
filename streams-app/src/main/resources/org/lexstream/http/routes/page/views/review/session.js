// The state of a review. It is kept in sessionStorage, so that Back and a reload lose neither pairs nor decisions.
import { getAuthor } from '../../components/forms.js';
import { describeUndo } from '../../components/outcome.js';
import { Action } from '../../core/action.js';
import { fetchJson, sendWrite } from '../../core/api.js';
import { renderNow } from '../../core/renderer.js';
import { markResourcesStale } from '../../core/resources.js';

const STORAGE_KEY = 'review';
const BATCH_SIZE = 12;
const MAX_QUEUE_LIMIT = 200;
const MAX_FINISHED_DECISIONS = 100;

/**
 * `queues` has `{pairs, skippedKeys, batchCount}` for each word class. `decisions` are oldest first, each with its `pair`,
 * its request `params` and a `state`: 'sending', 'done' with an `outcome`, or 'conflict' or 'failed' with a `message`.
 */
const session = JSON.parse(sessionStorage.getItem(STORAGE_KEY)) ?? { queues: {}, decisions: [] };
const pendingRequests = new Map();

export const undoAction = new Action();
export const getDecisions = () => session.decisions;
export const getQueue = queueName => session.queues[queueName] ??= { pairs: [], skippedKeys: [], batchCount: 0 };

const getPairKey = ({ word, other, pos }) => [...[word, other].sort(), pos].join('|');

/** Renders at once, so that the next key press applies to a pair that is on the page. */
function commitSession() {
  const expired = session.decisions.filter(({ state }) => state === 'done').slice(0, -MAX_FINISHED_DECISIONS);
  session.decisions = session.decisions.filter(decision => !expired.includes(decision));
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(session));
  renderNow();
}

/** Appends the next pairs to a queue, and never changes those that are in it. `queueName` is a word class, or ''. */
export async function loadPairs(queueName, signal) {
  const queue = getQueue(queueName);
  // The response may list any pair whose decision is not stored when the request is sent.
  const storedDecisions = new Set(session.decisions.filter(({ state }) => state === 'done'));
  const limit = Math.min(MAX_QUEUE_LIMIT, BATCH_SIZE + queue.pairs.length + session.decisions.length - storedDecisions.size);
  const { pairs } = await fetchJson('queue', { pos: queueName, skip: queue.skippedKeys.length, limit }, { signal });
  const decidedPairs = session.decisions.filter(decision => !storedDecisions.has(decision)).map(({ pair }) => pair);
  const knownKeys = new Set([...queue.skippedKeys, ...[...queue.pairs, ...decidedPairs].map(getPairKey)]);
  const newPairs = pairs.filter(pair => !knownKeys.has(getPairKey(pair)));
  queue.pairs.push(...newPairs);
  if (newPairs.length) queue.batchCount++;
  commitSession();
  return newPairs.length;
}

function postDecision(decision, replace) {
  // An earlier attempt may have been stored although its response was lost.
  const isResent = decision.state !== undefined;
  decision.state = 'sending';
  pendingRequests.set(decision, sendWrite('POST', 'curation', { ...decision.params, replace }).then(({ outcomes: [outcome] }) => {
    const isOwn = outcome.status !== 'unchanged' || (isResent && outcome.decision.decision.author === decision.params.author);
    Object.assign(decision, { state: 'done', outcome, canUndo: isOwn });
    markResourcesStale();
  }, error => {
    Object.assign(decision, { state: error.status === 409 ? 'conflict' : 'failed', message: error.message });
  }).finally(() => {
    pendingRequests.delete(decision);
    commitSession();
  }));
}

/** Sends `decision`. Only with `replace` does it overrule another decision on the pair. */
export function sendDecision(decision, { replace = false } = {}) {
  postDecision(decision, replace);
  commitSession();
}

/** Decides the first pair of a queue, with the /api/curation parameters `verdict`. */
export function decideFirstPair(queueName, verdict) {
  const pair = getQueue(queueName).pairs.shift();
  const decision = { pair, queueName, params: { word: pair.word, other: pair.other, pos: pair.pos, author: getAuthor(), ...verdict } };
  session.decisions.push(decision);
  sendDecision(decision);
}

export function skipFirstPair(queueName) {
  const queue = getQueue(queueName);
  queue.skippedKeys.push(getPairKey(queue.pairs.shift()));
  commitSession();
}

export function restoreSkippedPairs(queueName) {
  const queue = getQueue(queueName);
  queue.skippedKeys = [];
  queue.batchCount++;
  commitSession();
}

export function dismissDecision(decision) {
  session.decisions = session.decisions.filter(other => other !== decision);
  commitSession();
}

/** Undoes the latest decision that this session stored, and shows its pair again. */
export const undoLastDecision = () => undoAction.run(async () => {
  await Promise.all(pendingRequests.values());
  const decision = session.decisions.findLast(({ state, canUndo }) => state === 'done' && canUndo);
  if (!decision) return 'There is nothing to undo.';
  const { key, version } = decision.outcome.decision;
  const result = await sendWrite('DELETE', 'curation', { key, version }).catch(error => {
    // It was undone or replaced elsewhere, so the next undo must pass over it.
    if (error.status === 409) dismissDecision(decision);
    throw error;
  });
  const queue = getQueue(decision.queueName);
  queue.pairs = [decision.pair, ...queue.pairs.filter(pair => getPairKey(pair) !== getPairKey(decision.pair))];
  markResourcesStale();
  dismissDecision(decision);
  return describeUndo(result);
});

// Sends again what the previous page load left unconfirmed. Unloading a page can also make its requests fail.
session.decisions.filter(({ state }) => state === 'sending' || state === 'failed').forEach(decision => postDecision(decision, false));
