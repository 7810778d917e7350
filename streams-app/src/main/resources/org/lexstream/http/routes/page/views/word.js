// A word's page: a dictionary entry, or what is known of a word that has none.
import { renderFrequency } from '../components/frequency.js';
import { renderNote, renderResource, renderSection, renderTabs } from '../components/panels.js';
import { getCorpusLanguage, getDisplayForm, renderLabeledLine, renderLabeledLinks, renderWordLink } from '../components/text.js';
import { formatCount, formatMessage, formatNumber, formatWordClass } from '../core/format.js';
import { html, joinItems, keyed, renderIf } from '../core/lit.js';
import { useQuery } from '../core/resources.js';
import { renderAliases, renderAntonyms, renderConcepts } from './word/relations.js';
import { renderSenses, useSenses } from './word/senses.js';
import { renderSimilarWords } from './word/similar-words.js';
import { renderCollocations, renderExamples } from './word/usage.js';

const MAX_FORMS = 5;
/** A form with a smaller share of the uses is most likely a typing error. */
const MIN_FORM_SHARE = 0.002;

/** Selects the entry for the URL parameters. The API lists the word as typed before its other readings. */
function selectEntry(entries, { pos, lemma }) {
  const readings = entries.filter(entry => entry.lemma === lemma);
  const candidates = readings.length ? readings : entries;
  return candidates.find(entry => entry.pos === pos) ?? candidates[0];
}

/** Lists the inflected forms, without those that differ from the lemma only in case. */
function renderForms({ lemma, forms, frequency }) {
  const commonForms = forms.filter(({ count }) => count >= MIN_FORM_SHARE * frequency);
  const texts = [...new Set(commonForms.map(({ text }) => text.toLowerCase()))].filter(text => text !== lemma).slice(0, MAX_FORMS);
  return html`<p class="forms">${renderIf(texts.length, () => html`<b>${texts.join(', ')}</b> · `)}${formatCount(frequency, 'use')}</p>`;
}

function renderHeader(answer, entry, { word, pos }) {
  const tabs = answer.entries.map(reading => ({
    params: { word, pos: reading.pos, lemma: reading.lemma === word ? null : reading.lemma },
    content: html`${renderIf(reading.lemma !== entry.lemma, () => html`<b>${getDisplayForm(answer, reading.lemma, reading.pos)}</b> `)}<i>${formatWordClass(reading.pos)}</i>`,
    isCurrent: reading === entry,
  }));
  return html`
    <header class="headword">
      <h1 lang=${getCorpusLanguage()}>${getDisplayForm(answer, entry.lemma, entry.pos)}</h1>
      ${renderTabs('Entries for this word', tabs)}
      ${renderForms(entry)}
      ${renderIf(pos && pos !== entry.pos, () => renderNote(`“${word}” has no entry as ${formatWordClass(pos) || pos.toLowerCase()}, so this is the ${formatWordClass(entry.pos)}.`))}
      ${renderAliases(answer.aliases, entry.lemma)}
    </header>`;
}

/** The lists that the dictionary alone gives, while the corpus has too little text. */
const renderDictionaryLists = lists => renderIf(lists.length, () => renderSection('dictionary', 'From the dictionary', html`
  ${renderNote('The lexicon has read too little about this word, so these lists come from its dictionary.')}
  ${lists.map(({ lemma, pos, neighbors }) => {
    const selectLemmas = relation => neighbors.filter(neighbor => neighbor.relation === relation).map(neighbor => neighbor.lemma);
    return html`
      <h3>${lemma} <i>${formatWordClass(pos)}</i></h3>
      ${renderLabeledLinks('Synonyms', selectLemmas('SYNONYM'), pos)}
      ${renderLabeledLinks('Related', selectLemmas('RELATED'), pos)}
      ${renderLabeledLinks('Antonyms', selectLemmas('ANTONYM'), pos)}`;
  })}`));

function renderEntry(answer, entry, params) {
  const query = { word: entry.lemma, pos: entry.pos };
  const getText = lemma => getDisplayForm(answer, lemma, entry.pos);
  const senses = useSenses(query);
  const hasSeveralSenses = senses.data?.length > 1;
  return html`
    ${renderHeader(answer, entry, params)}
    ${keyed(`${entry.lemma}|${entry.pos}`, html`
      <div class="entry">
        <div>
          ${renderDictionaryLists(answer.dictionary.filter(list => list.pos === entry.pos))}
          ${renderSenses(senses, entry.pos, getText)}
          ${renderSimilarWords(entry, getText)}
          ${renderAntonyms(query, entry.neighbors)}
          ${renderExamples(query)}
        </div>
        <div>
          ${renderSection('frequency', 'Frequency', renderFrequency(query, hasSeveralSenses))}
          ${renderCollocations(query)}
          ${renderConcepts(query)}
        </div>
      </div>`)}`;
}

const renderSuggestions = suggestions => renderIf(suggestions.length, () => html`
  <div id="did-you-mean">${renderLabeledLine('Did you mean', joinItems(suggestions.map(({ lemma, pos, display, frequency }) =>
    html`${renderWordLink(lemma, pos, display)} <span class="note">(${formatWordClass(pos)}, ${formatNumber(frequency)})</span>`)))}</div>`);

function renderMissingEntry(answer, { word, pos }) {
  const query = { word, pos: formatWordClass(pos) ? pos : null };
  const uses = useQuery('concordance', { ...query, limit: 1 });
  const occursInCorpus = uses.data?.total > 0;
  const isInDictionary = answer.dictionary.length > 0;
  return html`
    <header class="headword">
      <h1 lang=${getCorpusLanguage()}>${word}</h1>
      <p class="forms">No entry${renderIf(occursInCorpus, () => `, but ${formatCount(uses.data.total, 'use')} in the documents`)}</p>
      <p id="reason" class="note">${formatMessage(answer.reason.replace(/\.? Did you mean.*/s, ''))}.</p>
      ${renderSuggestions(answer.suggestions)}
      ${renderAliases(answer.aliases, word.toLowerCase())}
    </header>
    <div class="entry">
      <div>
        ${renderDictionaryLists(answer.dictionary)}
        ${renderResource(uses, () => '', 'Searching the documents…')}
        ${renderIf(isInDictionary, () => renderAntonyms(query, []))}
        ${renderIf(occursInCorpus, () => renderExamples(query, { hasEntry: false }))}
      </div>
      <div>
        ${renderIf(occursInCorpus, () => html`${renderSection('frequency', 'Frequency', renderFrequency(query))}${renderCollocations(query)}`)}
        ${renderIf(isInDictionary, () => renderConcepts(query))}
      </div>
    </div>`;
}

export function renderWordView(params) {
  const resource = useQuery('entries', { word: params.word });
  return html`
    ${renderIf(resource.data === undefined, () => html`<header class="headword"><h1>${params.word}</h1></header>`)}
    ${renderResource(resource, answer => {
      const entry = selectEntry(answer.entries, params);
      return entry ? renderEntry(answer, entry, params) : renderMissingEntry(answer, params);
    })}`;
}
