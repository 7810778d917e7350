// The checked effect of a decision, as /api/curation reports it.
import { formatCount, formatMessage, formatSentence } from '../core/format.js';
import { html, renderIf } from '../core/lit.js';

const STATUS_TAGS = {
  applied: { text: 'Applied', className: 'good' },
  unchanged: { text: 'Already in force', className: '' },
  inactive: { text: 'No effect now', className: 'warn' },
  refused: { text: 'Refused', className: 'bad' },
};

export const renderTag = (text, className = '') => html`<span class="tag ${className}">${text}</span>`;

/** Lists search `rules` in Solr's syntax, after their count and `label`. */
export const renderRules = (rules, label) => renderIf(rules.length, () => html`
  <p class="note">${formatCount(rules.length, 'search rule')} ${label}:</p>
  <ul class="rules">${rules.map(rule => html`<li><code>${rule}</code></li>`)}</ul>`);

export function renderOutcome({ status, line, summary, message, replaced, rules, removedRules, warnings }) {
  const { text, className } = STATUS_TAGS[status];
  return html`
    <div class="decision-outcome" data-status=${status}>
      <p>${renderTag(text, className)} ${renderIf(line, () => `Line ${line}: `)}<b>${formatMessage(summary)}</b></p>
      ${renderIf(message, () => html`<p>${formatSentence(message)}</p>`)}
      ${replaced.map(previous => html`<p class="note">It replaces “${formatMessage(previous.summary)}” by ${previous.decision.author}.</p>`)}
      ${warnings.map(warning => html`<p class="warn">${formatSentence(warning)}</p>`)}
      ${renderRules(rules, 'in force')}${renderRules(removedRules, 'removed')}
    </div>`;
}

/** Describes the response to an undo. */
export const describeUndo = ({ summary, restored = [] }) =>
  [`Undone: ${summary}.`, ...restored.map(previous => `In force again: ${previous.summary}, by ${previous.decision.author}.`)].map(formatMessage).join(' ');
