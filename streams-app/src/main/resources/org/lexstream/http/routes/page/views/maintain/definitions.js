// Maintainers' definitions and declared terms.
import { renderField, renderForm, renderSelect, WORD_CLASS_OPTIONS } from '../../components/forms.js';
import { describeUndo } from '../../components/outcome.js';
import { renderActionOutcome, renderNote, renderResource, renderSection } from '../../components/panels.js';
import { renderLabeledWords, renderWordLink } from '../../components/text.js';
import { Action } from '../../core/action.js';
import { sendWrite } from '../../core/api.js';
import { formatCount, formatSentence, formatWordClass } from '../../core/format.js';
import { html, renderIf, repeat } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';

const defineAction = new Action();
const declareAction = new Action();
const deleteAction = new Action();

function renderDefinitionForm() {
  const submit = values => defineAction.runWrite(() => sendWrite('POST', 'curation/definition', values));
  return html`
    ${renderNote('A definition gives a word its concepts and antonyms, and helps to rank its similar words. Each one is a further sense.')}
    ${renderForm('Add the sense', submit, html`
      ${renderField('Word', 'word', { isRequired: true })}${renderSelect('Word class', 'pos', WORD_CLASS_OPTIONS)}
      <div class="full-width">${renderField('Definition', 'gloss')}</div>
      ${renderField('Synonyms, with commas', 'synonyms')}${renderField('Antonyms, with commas', 'antonyms')}`)}
    ${renderActionOutcome(defineAction, ({ summary }) => html`<p>${formatSentence(summary)}</p>`)}`;
}

function renderDeclarationForm() {
  const submit = values => declareAction.runWrite(() => sendWrite('POST', 'curation/term', values));
  const renderResult = ({ frequency }) =>
    html`<p>${frequency ? `It now has an entry, with ${formatCount(frequency, 'use')}.` : 'It is declared, but has no entry until a document uses it.'}</p>`;
  return html`
    ${renderNote('A declared word or phrase gets an entry, however rare it is.')}
    ${renderForm('Declare', submit, html`${renderField('Word or phrase', 'word', { isRequired: true })}${renderSelect('Word class', 'pos', WORD_CLASS_OPTIONS)}`)}
    ${renderActionOutcome(declareAction, renderResult, 'Computing all lists again, which can take minutes…')}`;
}

function renderDefinition([key, { lemma, pos, gloss, synonyms, antonyms }]) {
  const deleteDefinition = event => event.detail <= 1 && deleteAction.runWrite(() => sendWrite('DELETE', 'curation', { key }));
  return html`
    <li>
      <p class="row"><span>${renderWordLink(lemma, pos)} <i class="note">${formatWordClass(pos)}</i></span>
        <button aria-label="Delete ${lemma}: ${gloss}" @click=${deleteDefinition}>Delete</button></p>
      ${gloss || synonyms.length || antonyms.length ? html`<p class="gloss">${gloss}</p>` : renderNote('A declared term.')}
      ${renderLabeledWords('Synonyms', synonyms)}${renderLabeledWords('Antonyms', antonyms)}
    </li>`;
}

const renderDefinitionList = ({ definitions }) => html`
  ${renderIf(!Object.keys(definitions).length, () => renderNote('None.'))}
  <ul class="lines">${repeat(Object.entries(definitions), ([key]) => key, renderDefinition)}</ul>`;

export const renderDefinitions = () => html`
  <div class="columns">
    <div>
      ${renderSection('define', 'Define a word', renderDefinitionForm())}
      ${renderSection('declare', 'Declare a term', renderDeclarationForm())}
    </div>
    ${renderSection('definitions', 'Definitions in force', html`
      ${renderActionOutcome(deleteAction, result => html`<p>${describeUndo(result)}</p>`)}
      ${renderResource(useQuery('curation'), renderDefinitionList)}`)}
  </div>`;
