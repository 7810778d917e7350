// Decisions on words and pairs: the form, the table import, and the list of those in force.
import { getAuthor, renderAuthorField, renderField, renderForm, renderQueryForm, renderSelect, renderWordClassSelect } from '../../components/forms.js';
import { describeUndo, renderOutcome, renderRules } from '../../components/outcome.js';
import { renderActionOutcome, renderDisclosure, renderNote, renderResource, renderSection } from '../../components/panels.js';
import { Action } from '../../core/action.js';
import { sendWrite } from '../../core/api.js';
import { formatMessage, formatNumber, formatSentence, formatTimestamp } from '../../core/format.js';
import { html, renderIf, repeat } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';
import { getViewState, setViewState } from '../../core/router.js';

const PAGE_SIZE = 50;

/** `params` go to /api/curation, and `labels` name the one or two word fields. */
const createChoice = (text, params, effect, labels = ['Word', 'Other word']) => ({ text, params, effect, labels });

const CHOICES = {
  approve: createChoice('Approve synonyms', { action: 'APPROVE' }, 'A search for either word also finds the other.'),
  'approve-one-way': createChoice('Approve one way', { action: 'APPROVE', oneWay: true }, 'A search for the first word also finds the other, but not the reverse.'),
  related: createChoice('Label as related only', { action: 'RELABEL', relation: 'RELATED' }, 'The pair stays in the lists, but out of search rules and the review queue.'),
  synonym: createChoice('Label as synonyms', { action: 'RELABEL', relation: 'SYNONYM' }, 'The lists show the pair as synonyms.'),
  antonym: createChoice('Label as antonyms', { action: 'RELABEL', relation: 'ANTONYM' }, 'The lists show the pair as antonyms, and it makes no search rule.'),
  reject: createChoice('Reject a pair', { action: 'REJECT' }, 'Each word leaves the other’s list.'),
  'reject-one-way': createChoice('Reject one way', { action: 'REJECT', oneWay: true }, 'The other word leaves the first word’s list.'),
  pin: createChoice('Pin a similar word', { action: 'PIN' }, 'The other word comes first in the first word’s list.'),
  block: createChoice('Block a word', { action: 'BLOCK' }, 'The word loses its entry and leaves all lists.', ['Word']),
  'block-pattern': createChoice('Block a pattern', { action: 'BLOCK_PATTERN' }, 'Every word that matches in full is blocked, now and later.', ['Regular expression']),
  correct: createChoice('Correct a lemma', { action: 'CORRECT' }, 'Lists and look-ups give the right lemma in place of the wrong one.', ['Wrong lemma', 'Right lemma']),
};

const decideAction = new Action();
const importAction = new Action();
const undoAction = new Action();

function renderDecisionForm() {
  const choiceName = getViewState('choice') ?? 'approve';
  const { params, labels, effect } = CHOICES[choiceName];
  const submit = ({ word, other, pos, note }) =>
    decideAction.runWrite(() => sendWrite('POST', 'curation', { ...params, word, other, pos, note, author: getAuthor() }));
  return html`
    ${renderForm('Decide', submit, html`
      <div class="full-width" @change=${event => setViewState('choice', event.target.value)}>
        ${renderSelect('Decision', 'choice', Object.entries(CHOICES).map(([name, { text }]) => [name, text]), choiceName)}
        ${renderNote(effect)}
      </div>
      ${renderField(labels[0], 'word', { isRequired: true })}
      ${renderIf(labels[1], label => renderField(label, 'other', { isRequired: true }))}
      ${renderWordClassSelect()}${renderField('Reason (optional)', 'note')}${renderAuthorField()}`)}
    ${renderActionOutcome(decideAction, ({ outcomes }) => outcomes.map(renderOutcome))}`;
}

/** Rows that had no effect come first, and all of them are named. */
function renderImportResult({ summary, outcomes }) {
  const selectRows = (...statuses) => outcomes.filter(({ status }) => statuses.includes(status));
  const appliedRows = selectRows('applied');
  return html`
    <p><b>${formatSentence(summary)}</b></p>
    ${selectRows('refused', 'inactive').map(renderOutcome)}
    ${appliedRows.slice(0, PAGE_SIZE).map(renderOutcome)}
    ${renderIf(appliedRows.length > PAGE_SIZE, () => renderNote(`The first ${PAGE_SIZE} applied rows are shown.`))}`;
}

function renderImportForm() {
  // The file is read first: a browser refuses to send one that was saved again after it was chosen, with no cause.
  const readFile = file => file.arrayBuffer().catch(() => {
    throw new Error('The file has changed since you chose it. Choose it again.');
  });
  const submit = ({ table }) => importAction.runWrite(async () => sendWrite('POST', 'curation/table', { author: getAuthor() }, await readFile(table)));
  return html`
    <p><a href="api/curation/table" download>Export the decisions</a> as CSV, edit them in a spreadsheet, and import the file.</p>
    ${renderForm('Import', submit, html`<label class="field">CSV file <input name="table" type="file" required></label>`)}
    ${renderActionOutcome(importAction, renderImportResult)}`;
}

const renderDecisionRules = key => renderResource(useQuery('curation/rules', { key }), ({ rules }) =>
  rules.length ? renderRules(rules, 'in force') : renderNote('No search rule joins these words.'));

function renderDecision({ key, version, summary, decision }) {
  const undo = event => event.detail <= 1 && undoAction.runWrite(() => sendWrite('DELETE', 'curation', { key, version }));
  return html`
    <li>
      <p class="row"><b>${formatMessage(summary)}</b> <button aria-label="Undo ${summary}" @click=${undo}>Undo</button></p>
      ${renderNote([decision.author, formatTimestamp(decision.decidedAt), decision.note].filter(Boolean).join(' · '))}
      ${renderIf(decision.target, () => renderDisclosure(`rules ${key}`, 'Search rules', () => renderDecisionRules(key)))}
    </li>`;
}

function renderDecisionList({ decisions }) {
  const limit = getViewState('limit') ?? PAGE_SIZE;
  return html`
    ${renderIf(!decisions.length, () => renderNote('None.'))}
    <ul class="lines">${repeat(decisions.toReversed().slice(0, limit), ({ key }) => key, renderDecision)}</ul>
    ${renderIf(decisions.length > limit, () => html`
      <button class="show-more" @click=${() => setViewState('limit', 2 * limit)}>Show more (${formatNumber(decisions.length - limit)} left)</button>`)}`;
}

export const renderDecisions = ({ about }) => html`
  <div class="columns">
    <div>
      ${renderSection('decide', 'Make a decision', renderDecisionForm())}
      ${renderSection('import', 'Edit as a table', renderImportForm())}
    </div>
    ${renderSection('decisions', 'Decisions in force', html`
      ${renderQueryForm('Find', { view: 'maintain' }, renderField('About the word', 'about', { value: about }))}
      ${renderActionOutcome(undoAction, result => html`<p>${describeUndo(result)}</p>`, 'Undoing…')}
      ${renderResource(useQuery('curation', { word: about }), renderDecisionList)}`)}
  </div>`;
