// Rebuilding into a new data directory, with other settings.
import { renderField, renderForm } from '../../components/forms.js';
import { renderTag } from '../../components/outcome.js';
import { renderActionOutcome, renderNote, renderResource, renderSection } from '../../components/panels.js';
import { Action } from '../../core/action.js';
import { sendWrite } from '../../core/api.js';
import { formatSentence } from '../../core/format.js';
import { html, renderIf, repeat } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';

const SETTING_DESCRIPTIONS = {
  preset: 'The method as a whole.',
  language: 'The language of the documents.',
  partitions: 'Parallel tasks: about one for each core.',
  reservoir: 'Sentences sampled for each word; 0 leaves it to the preset.',
  encoding: 'The format of the output topics.',
  threshold: 'The uses that a word needs for an entry.',
  'min-votes': 'In the paper presets, the votes that a neighbor needs.',
  fusion: 'How rankings are combined.',
  rerankers: 'The evidence that reorders a list.',
  'ranking.dictionary': 'Whether definitions help to rank.',
  retention: 'How long a document is kept.',
  'concepts.antonymy': 'Whether negations and antonyms shape the concepts.',
  prefix: 'The start of every topic name.',
};

const rebuildAction = new Action();

function renderProgress({ running, failed, folder, step, serveCommand }) {
  const tag = running ? renderTag('running', 'warn') : failed ? renderTag('failed', 'bad') : renderTag('finished', 'good');
  return renderIf(folder, () => html`
    <p>${tag} <code>${folder}</code> ${formatSentence(step)}</p>
    ${renderIf(serveCommand, () => html`<p>To serve the result, stop this service and run <code>${serveCommand}</code></p>`)}`);
}

const renderSetting = ({ key, value, defaultValue, allowedValues }) => html`
  <div class="setting">
    ${renderField(key, key, { value })}
    <p>${SETTING_DESCRIPTIONS[key]} <span class="note">Takes ${allowedValues}${renderIf(value !== defaultValue, () => `; the default is ${defaultValue}`)}.</span></p>
  </div>`;

function renderRebuildForm(rebuild) {
  const submit = ({ name, ...values }) => {
    const changedSettings = rebuild.settings.filter(({ key, value }) => values[key] !== value).map(({ key }) => [key, values[key]]);
    rebuildAction.runWrite(() => sendWrite('POST', 'rebuild', {}, JSON.stringify({ name, settings: Object.fromEntries(changedSettings) })));
  };
  return html`
    ${renderForm('Rebuild', submit, html`
      <fieldset class="settings"><legend>Settings, with their present values</legend>${repeat(rebuild.settings, ({ key }) => key, renderSetting)}</fieldset>
      ${renderField('Name of the new directory', 'name', { isRequired: true })}`)}
    ${renderActionOutcome(rebuildAction, () => '', 'Starting…')}
    <div id="progress" role="status">${renderProgress(rebuild)}</div>`;
}

export const renderRebuild = () => renderSection('rebuild', 'Rebuild', html`
  ${renderNote('A rebuild reads all documents, definitions and decisions again into a new directory beside this lexicon, which goes on serving. The same name again adds what has arrived since.')}
  ${renderResource(useQuery('rebuild', {}, { isPolled: true }), renderRebuildForm)}`);
