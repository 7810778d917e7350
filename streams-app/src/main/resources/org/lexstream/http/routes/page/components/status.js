// The size and state of the lexicon, the health of its feeds, and its latest changes.
import { connection } from '../core/connection.js';
import { formatCount, formatNumber, formatSentence, formatTimestamp, formatWordClass } from '../core/format.js';
import { html, renderIf, repeat } from '../core/lit.js';
import { renderTag } from './outcome.js';
import { renderNote } from './panels.js';
import { renderExternalLink, renderWordLink } from './text.js';

const MAX_VISIBLE_CHANGES = 6;
const MAX_CHANGED_WORDS = 4;
const CHANGE_LABELS = { NEW: 'new entry', DRIFTED: 'a mostly new list', REMOVED: 'entry removed', NEW_WORD: 'new or surging', SHIFT: 'used in a new way' };

/** The change whose link has the focus. It stays in the list when newer ones would displace it. */
let focusedChange = null;

/** Renders the last status with `renderContent`, or a note if there is none yet. */
export const renderWithStatus = renderContent =>
  connection.status ? renderContent(connection.status) : html`<p class="note loading">Waiting for the service…</p>`;

/** The tag for the `state` of a feed or a search target. */
export const renderHealthTag = state => renderTag(state === 'ok' ? 'working' : state, { ok: 'good', failing: 'bad' }[state] ?? 'warn');

function renderState({ exact, refresh, queued, documents }) {
  if (connection.state !== 'online') return html`${renderTag('out of date', 'bad')} These are the last known figures.`;
  if (!documents) return html`${renderTag('waiting')} No document has arrived yet.`;
  if (refresh !== 'idle') return html`${renderTag('recomputing', 'warn')} All lists are being computed again.`;
  if (exact) return html`${renderTag('up to date', 'good')} The lists reflect every document.`;
  return html`${renderTag('updating', 'warn')}
    ${queued ? `${formatCount(queued, 'entry is', 'entries are')} waiting to be ranked again.` : 'The latest input is not in every list yet.'}`;
}

const renderFigure = (label, value) => html`<div><dt>${label}</dt><dd>${formatNumber(value)}</dd></div>`;

const renderFeed = ({ state, url, title, articles, message }) => html`
  <li>${renderHealthTag(state)} ${renderExternalLink(url, title ?? url)}
    <p class="note">${formatCount(articles, 'article')}. ${renderIf(message, formatSentence)}</p></li>`;

export const renderLexiconStatus = () => renderWithStatus(status => html`
  <dl class="figures">${renderFigure('entries', status.entries)}${renderFigure('documents', status.documents)}${renderFigure('words of text', status.tokens)}</dl>
  <p class="state">${renderState(status)}</p>
  ${renderIf(Math.round(connection.documentsPerMinute), rate => renderNote(`Reading about ${formatCount(rate, 'document')} a minute.`))}
  ${renderIf(status.rejected, count => html`<p class="warn">${formatCount(count, 'record')} could not be read. The topic <code>rejected</code> has the causes.</p>`)}
  ${renderIf(status.feeds.length, () => html`<h3>Feeds</h3><ul id="feeds" class="lines">${repeat(status.feeds, feed => feed.url, renderFeed)}</ul>`)}`);

function renderChange(change) {
  const { lemma, pos, kind, entered, left, at } = change;
  const describeWords = (label, lemmas) => lemmas.length > 0 && `${label} ${lemmas.slice(0, MAX_CHANGED_WORDS).join(', ')}`;
  return html`
    <li @focusin=${() => { focusedChange = change; }} @focusout=${() => { focusedChange = null; }}>
      ${kind === 'REMOVED' ? html`<span class="word">${lemma}</span>` : renderWordLink(lemma, pos)} <i class="note">${formatWordClass(pos)}</i>
      ${renderIf(CHANGE_LABELS[kind], renderTag)}
      <p class="note">${[describeWords('now like', entered), describeWords('less like', left)].filter(Boolean).map(text => `${text} · `)}
        <time datetime=${at}>${formatTimestamp(at)}</time></p>
    </li>`;
}

export function renderLatestChanges() {
  const changes = connection.changes.slice(0, MAX_VISIBLE_CHANGES);
  if (focusedChange && !changes.some(({ id }) => id === focusedChange.id)) changes.push(focusedChange);
  return html`
    <p class="state">${connection.isStreaming ? renderTag('live', 'good') : renderTag('not connected', 'warn')}
      ${changes.length ? 'Changes to entries, as they happen.' : 'No entry has changed yet.'}</p>
    <ul class="lines">${repeat(changes, change => change.id, renderChange)}</ul>`;
}
