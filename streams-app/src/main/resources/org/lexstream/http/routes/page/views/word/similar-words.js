// An entry's neighbors. The words come first; the evidence, the ranks and the graph open on demand.
import { renderArithmetic, renderSharedUses } from '../../components/pair.js';
import { renderDisclosure, renderNote, renderResource, renderSection, renderToggle } from '../../components/panels.js';
import { renderWordLink } from '../../components/text.js';
import { formatPercent } from '../../core/format.js';
import { html, renderIf, repeat } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';
import { createUrl, getViewState } from '../../core/router.js';
import { renderGraph } from './graph.js';

const INITIAL_WORD_COUNT = 15;
const SHARED_USE_COUNT = 3;
/** Below this confidence, an entry has little evidence. */
const MIN_CONFIDENCE = 0.2;
const REVIEW_LABELS = { APPROVED: 'approved', PINNED: 'pinned' };

const getPanelKey = neighbor => `why ${neighbor.lemma}`;

const describeRelation = ({ relation, review }) => REVIEW_LABELS[review] ?? (relation === 'RELATED' ? '' : relation.toLowerCase());

function renderEvidence({ lemma: word, pos }, other, getText) {
  return html`
    <li class="evidence">
      <h3>How “${getText(word)}” and “${getText(other)}” are used alike</h3>
      ${renderResource(useQuery('compare', { word, other, pos, limit: SHARED_USE_COUNT }), renderSharedUses)}
      <p><a class="more" href=${createUrl({ view: 'compare', word, other, pos })}>Compare the two in full</a></p>
      ${renderDisclosure(`arithmetic ${other}`, 'The arithmetic', () => renderArithmetic(word, other, pos))}
    </li>`;
}

const renderNeighbor = (entry, neighbor, getText) => html`
  <li class=${neighbor.relation.toLowerCase()}>
    <span>${renderWordLink(neighbor.lemma, entry.pos, getText(neighbor.lemma))}
      ${renderIf(describeRelation(neighbor), text => html`<span class="label">${text}</span>`)}</span>
    ${renderToggle(getPanelKey(neighbor), 'why', `Why ${neighbor.lemma}?`)}
  </li>
  ${renderIf(getViewState(getPanelKey(neighbor)), () => renderEvidence(entry, neighbor.lemma, getText))}`;

const renderRankTable = (entry, getText) => html`
  <dl class="glossary">
    <dt>Rank</dt><dd>The position in this list, from all the evidence.</dd>
    <dt>Cosine</dt><dd>How far the two words occur in the same contexts, from 0 (none shared) to 1 (all).</dd>
    <dt>By cosine</dt><dd>The rank before the other evidence, such as definitions and spelling, was weighed.</dd>
    <dt>Confidence</dt><dd>${formatPercent(entry.confidence)}: the estimated share of the first five words that a reference thesaurus would list.</dd>
  </dl>
  <table id="ranks">
    <thead><tr><th class="number">Rank</th><th>Word</th><th class="number">Cosine</th><th class="number">By cosine</th></tr></thead>
    <tbody>${repeat(entry.neighbors, neighbor => neighbor.lemma, ({ lemma, cosine, initialRank }, index) => html`
      <tr><td class="number">${index + 1}</td><td>${renderWordLink(lemma, entry.pos, getText(lemma))}</td>
        <td class="number">${cosine.toFixed(2)}</td><td class="number">${initialRank || 'added'}</td></tr>`)}
    </tbody>
  </table>`;

export function renderSimilarWords(entry, getText) {
  const neighbors = entry.neighbors.filter(({ relation }) => relation !== 'ANTONYM');
  const showsAll = getViewState('all neighbors');
  // A word with an open panel stays in view if an update moves it down.
  const visibleNeighbors = neighbors.filter((neighbor, index) => showsAll || index < INITIAL_WORD_COUNT || getViewState(getPanelKey(neighbor)));
  return renderSection('neighbors', 'Similar words', html`
    ${renderNote(entry.confidence < MIN_CONFIDENCE
      ? 'Words that are used in the same ways, the closest first. This word has few uses so far, so the list is uncertain.'
      : 'Words that are used in the same ways, the closest first.')}
    <ul class="neighbors">${repeat(visibleNeighbors, neighbor => neighbor.lemma, neighbor => renderNeighbor(entry, neighbor, getText))}</ul>
    ${renderIf(neighbors.length > INITIAL_WORD_COUNT, () => html`<p>${renderToggle('all neighbors', showsAll ? 'Show fewer' : `Show all ${neighbors.length}`)}</p>`)}
    ${renderIf(entry.neighbors.length, () => html`
      ${renderDisclosure('ranks', 'Ranks and cosines', () => renderRankTable(entry, getText))}
      ${renderDisclosure('graph', 'As a graph', () => renderGraph(entry, getText))}`)}`);
}
