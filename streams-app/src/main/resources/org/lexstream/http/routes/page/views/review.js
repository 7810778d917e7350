// The review queue: one pair at a time, with its evidence, decided by one key.
import { isShortcutEvent, renderAuthorField, WORD_CLASS_OPTIONS } from '../components/forms.js';
import { renderOutcome, renderTag } from '../components/outcome.js';
import { renderActionOutcome, renderNote, renderResource, renderSection, renderTabs } from '../components/panels.js';
import { renderCitations, renderLabeledWords, renderWordLink } from '../components/text.js';
import { formatCount, formatNumber, formatSentence, formatWordClass } from '../core/format.js';
import { html, renderIf, repeat } from '../core/lit.js';
import { useResource } from '../core/resources.js';
import { createUrl, getParams } from '../core/router.js';
import {
  decideFirstPair, dismissDecision, getDecisions, getQueue, loadPairs, restoreSkippedPairs, sendDecision, skipFirstPair, undoAction, undoLastDecision,
} from './review/session.js';

/** More pairs are loaded when fewer than this many remain. */
const MIN_BUFFERED_PAIRS = 6;
const MAX_UPCOMING_PAIRS = 8;
const MAX_LOGGED_DECISIONS = 8;

const createVerdictCommand = (label, verdict) => ({ label, needsPair: true, run: queueName => decideFirstPair(queueName, verdict) });

const COMMANDS_BY_KEY = {
  a: createVerdictCommand('Approve', { action: 'APPROVE' }),
  o: createVerdictCommand('One way', { action: 'APPROVE', oneWay: true }),
  n: createVerdictCommand('Related only', { action: 'RELABEL', relation: 'RELATED' }),
  r: createVerdictCommand('Reject', { action: 'REJECT' }),
  x: createVerdictCommand('Antonyms', { action: 'RELABEL', relation: 'ANTONYM' }),
  s: { label: 'Skip', needsPair: true, run: skipFirstPair },
  u: { label: 'Undo', needsPair: false, run: undoLastDecision },
};

const getQueueName = () => getParams().pos ?? '';

/** An undo changes the first pair when it completes, so no pair can be decided while one runs. */
const isAvailable = command => !undoAction.isRunning && (!command.needsPair || getQueue(getQueueName()).pairs.length > 0);

function runCommand(command) {
  if (!isAvailable(command)) return;
  undoAction.clearOutcome();
  command.run(getQueueName());
}

/** The second click of a double click would apply to a pair that the reviewer has not seen. */
const renderCommandButton = ([key, command]) => html`
  <button aria-keyshortcuts=${key} aria-disabled=${!isAvailable(command)} @click=${event => event.detail <= 1 && runCommand(command)}>
    <kbd>${key}</kbd> ${command.label}</button>`;

const renderPair = ({ word, other, pos, frequency, otherFrequency, reason, contexts, examples }) => html`
  <h2 id="pair">${renderWordLink(word, pos)} → ${renderWordLink(other, pos)}</h2>
  <p class="note"><i>${formatWordClass(pos)}</i> · ${formatNumber(frequency)} and ${formatCount(otherFrequency, 'use')} · ${formatSentence(reason)}
    <a href=${createUrl({ view: 'compare', word, other, pos })}>Compare them</a></p>
  ${renderLabeledWords('Both used with', contexts)}
  ${renderCitations(examples)}`;

const renderEmptyQueue = (queueName, skippedCount) => html`
  <p>No pair is left to review.
    ${renderIf(skippedCount, () => html`<button @click=${() => restoreSkippedPairs(queueName)}>Show ${formatCount(skippedCount, 'skipped pair')} again</button>`)}</p>`;

/** Loads more pairs when few remain. Its progress shows only once the reviewer has to wait. */
function renderQueueState(queueName) {
  const { pairs, skippedKeys, batchCount } = getQueue(queueName);
  if (pairs.length >= MIN_BUFFERED_PAIRS) return '';
  const resource = useResource(`queue ${queueName} ${batchCount}`, signal => loadPairs(queueName, signal));
  const renderEnd = () => renderIf(!pairs.length, () => renderEmptyQueue(queueName, skippedKeys.length));
  return renderIf(!pairs.length || resource.error, () => renderResource(resource, renderEnd, 'Finding pairs to review…'));
}

function renderDecision(decision) {
  const { pair, state, outcome, message } = decision;
  if (state === 'done') return renderOutcome(outcome);
  const title = html`<b>${pair.word} → ${pair.other}</b>`;
  if (state === 'sending') return html`<div>${renderTag('Saving…')} ${title}</div>`;
  const isConflict = state === 'conflict';
  return html`
    <div class="unsaved">
      <p>${renderTag('Not saved', 'bad')} ${title}</p>
      <p>${message}</p>
      <p class="row">
        <button @click=${() => sendDecision(decision, { replace: isConflict })}>${isConflict ? 'Replace it with mine' : 'Try again'}</button>
        <button @click=${() => dismissDecision(decision)}>${isConflict ? 'Keep theirs' : 'Discard'}</button>
      </p>
    </div>`;
}

function renderDecisionLog() {
  const needsAttention = ({ state }) => state === 'conflict' || state === 'failed';
  const decisions = getDecisions().toReversed();
  const visibleDecisions = [...decisions.filter(needsAttention), ...decisions.filter(decision => !needsAttention(decision)).slice(0, MAX_LOGGED_DECISIONS)];
  return html`
    ${renderActionOutcome(undoAction, message => html`<p>${message}</p>`, 'Undoing…')}
    ${renderIf(!decisions.length, () => renderNote('None yet. Each appears here with the search rules that it makes.'))}
    <div id="decided" class="lines" role="log">${repeat(visibleDecisions, decision => decision, renderDecision)}</div>`;
}

export default function renderReviewView() {
  const queueName = getQueueName();
  const [pair, ...upcomingPairs] = getQueue(queueName).pairs;
  const tabs = [['', 'common words'], ...WORD_CLASS_OPTIONS].map(([pos, content]) => ({ params: { view: 'review', pos }, content, isCurrent: pos === queueName }));
  return html`
    <h1>Review</h1>
    ${renderNote('Should a search for the first word also find the second? An approved pair becomes a search rule. “Related only” keeps it in the lists, and “Reject” removes it.')}
    ${renderTabs('Word class', tabs)}
    <div id="commands" class="row" role="group" aria-label="Decide">${Object.entries(COMMANDS_BY_KEY).map(renderCommandButton)}</div>
    <div class="entry">
      <div>
        <div id="current" aria-live="polite">${renderIf(pair, renderPair)}${renderQueueState(queueName)}</div>
        ${renderIf(upcomingPairs.length, () => renderSection('upcoming', 'Next', html`
          <ol>${upcomingPairs.slice(0, MAX_UPCOMING_PAIRS).map(({ word, other }) => html`<li>${word} → ${other}</li>`)}</ol>`))}
      </div>
      <div>
        <div class="fields">${renderAuthorField()}<a href="api/export?format=solr" download="synonyms.txt">Download the synonym file</a></div>
        ${renderSection('log', 'Your decisions', renderDecisionLog())}
      </div>
    </div>`;
}

addEventListener('keydown', event => {
  const key = event.key?.toLowerCase();
  if (getParams().view === 'review' && Object.hasOwn(COMMANDS_BY_KEY, key) && isShortcutEvent(event)) runCommand(COMMANDS_BY_KEY[key]);
});
