// Two words side by side: what they share, and what sets each apart.
import { renderField, renderQueryForm, renderWordClassSelect } from '../components/forms.js';
import { renderFrequency } from '../components/frequency.js';
import { renderArithmetic, renderSharedUses } from '../components/pair.js';
import { renderDisclosure, renderNote, renderResource, renderSection } from '../components/panels.js';
import { renderCitation, renderCollocationLink, renderLabeledLinks, renderWordLink } from '../components/text.js';
import { formatCount, formatWordClass } from '../core/format.js';
import { html, renderIf } from '../core/lit.js';
import { useQuery } from '../core/resources.js';

const PHRASE_COUNT = 6;
const NEIGHBOR_COUNT = 30;
const MAX_LISTED_NEIGHBORS = 10;

const useNeighbors = ({ lemma, pos }) => useQuery('entries', { word: lemma, pos, limit: NEIGHBOR_COUNT });

/** Returns the lemmas of the neighbors of `word` in the /api/entries response `answer`. */
const listNeighbors = (answer, word) => answer?.entries.find(({ lemma }) => lemma === word.lemma)?.neighbors.map(({ lemma }) => lemma) ?? [];

const renderWordSummary = ({ lemma, display, pos, frequency }) => html`
  <section>
    <h2 class="compared">${renderWordLink(lemma, pos, display)} <span class="note"><i>${formatWordClass(pos)}</i> ${formatCount(frequency, 'use')}</span></h2>
    ${renderFrequency({ word: lemma, pos })}
  </section>`;

function renderDistinctiveUses(word, other, id) {
  const otherNeighbors = [other.lemma, ...listNeighbors(useNeighbors(other).data, other)];
  return renderSection(id, `Typical of “${word.display}” only`, html`
    ${renderResource(useNeighbors(word), answer =>
      renderLabeledLinks('Similar', listNeighbors(answer, word).filter(lemma => !otherNeighbors.includes(lemma)).slice(0, MAX_LISTED_NEIGHBORS), word.pos))}
    ${renderIf(!word.distinctive.length, () => renderNote('No phrase sets it apart.'))}
    <ul class="uses">${word.distinctive.map(use => html`
      <li><p><b>${renderCollocationLink(word.lemma, word.pos, use)}</b> <span class="note">${formatCount(use.count, 'time')}</span></p>${renderCitation(use.example)}</li>`)}
    </ul>`);
}

function renderComparison(comparison) {
  const { first, second } = comparison;
  const [firstNeighbors, secondNeighbors] = [first, second].map(word => listNeighbors(useNeighbors(word).data, word));
  const canBeRanked = firstNeighbors.length > 0 && secondNeighbors.length > 0 && first.pos === second.pos;
  return html`
    <div class="columns">${renderWordSummary(first)}${renderWordSummary(second)}</div>
    ${renderSection('shared', 'What they share', html`
      ${renderLabeledLinks('Similar to both', firstNeighbors.filter(lemma => secondNeighbors.includes(lemma)).slice(0, MAX_LISTED_NEIGHBORS), first.pos)}
      ${renderSharedUses(comparison)}
      ${renderIf(canBeRanked, () => renderDisclosure('arithmetic', 'The arithmetic', () => renderArithmetic(first.lemma, second.lemma, first.pos)))}`)}
    <div class="columns">${renderDistinctiveUses(first, second, 'first-only')}${renderDistinctiveUses(second, first, 'second-only')}</div>`;
}

const renderCompareView = ({ word, other, pos }) => html`
  <h1>Compare two words</h1>
  ${renderNote('The phrases that two words share, and those that set each apart. In a phrase, ___ stands for the word.')}
  ${renderQueryForm('Compare', { view: 'compare' }, html`
    ${renderField('Word', 'word', { value: word, isRequired: true })}
    ${renderField('Other word', 'other', { value: other, isRequired: true })}
    ${renderWordClassSelect(pos)}`)}
  ${renderIf(word && other, () => renderResource(useQuery('compare', { word, other, pos, limit: PHRASE_COUNT }), renderComparison))}`;

export default renderCompareView;
