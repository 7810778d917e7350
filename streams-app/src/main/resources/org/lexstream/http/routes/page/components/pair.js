// The evidence on two words: the uses that they share, and the arithmetic of their ranking.
import { formatCount, formatNumber } from '../core/format.js';
import { html, renderIf } from '../core/lit.js';
import { useQuery } from '../core/resources.js';
import { renderNote, renderResource } from './panels.js';
import { renderCitation, renderLabeledWords } from './text.js';

const MIN_CONTRIBUTION = 0.005;
const MAX_CONTEXT_WORDS = 6;

/** The description of each ranking feature, for a positive and for a negative contribution. */
const FEATURE_DESCRIPTIONS = {
  AGREEMENT: ['Alike in every kind of context', 'Alike in only some kinds of context'],
  HUBNESS: ['Close to few other words', 'Close to many other words too'],
  FREQUENCY: ['Its frequency suits the entry', 'Its frequency suits the entry less'],
  SPELLING: ['Spelled like the entry', 'Other candidates are spelled more like the entry'],
  INFLECTION: ['Inflected like the entry', 'Inflected differently'],
  HOMOGRAPHS: ['Alike in other word classes too', 'Unlike in other word classes'],
  CLASSIFIER: ['Its sentences would suit the entry', 'Its sentences would suit the entry less'],
  SYMMETRY: ['Each is high in the other’s list', 'The entry is lower in its list'],
  OVERLAP: ['They have many similar words in common', 'They have few similar words in common'],
  COMPOUNDS: ['Used in the same compounds', 'Used in few of the same compounds'],
  DICTIONARY: ['Defined alike in the dictionary', 'Defined less alike in the dictionary'],
};

const CHANNEL_NAMES = { syntax: 'Grammatical links', position: 'Adjacent words', bag: 'Nearby words' };

/** Lists the `shared` collocations of an /api/compare response, each with a sentence for both words. */
export function renderSharedUses({ shared, first, second }) {
  if (!shared.length) return renderNote('They have no typical phrase in common yet.');
  return html`
    <ul class="uses">${shared.map(use => html`
      <li>
        <p><b class="phrase">${use.phrase}</b>
          <span class="note">${formatCount(use.first.count, 'time')} with ${first.display}, ${formatNumber(use.second.count)} with ${second.display}</span></p>
        ${renderCitation(use.first.example)}${renderCitation(use.second.example)}
      </li>`)}
    </ul>`;
}

function describeRank({ entry, other, rank, neighbor }) {
  if (!neighbor) return `“${other}” is not in the list of “${entry}”.`;
  return [
    neighbor.initialRank > 0
      ? `By shared contexts alone, “${other}” is number ${neighbor.initialRank} for “${entry}”, with a cosine of ${neighbor.cosine.toFixed(2)}.`
      : `A maintainer added “${other}” to the list of “${entry}”.`,
    neighbor.samples > 0 && `With the word hidden, ${neighbor.votes} of ${neighbor.samples} of its sentences passed for sentences of “${entry}”.`,
    neighbor.review === 'PINNED' ? `A maintainer pinned it as number ${rank}.` : `With all the evidence, it is number ${rank}.`,
  ].filter(Boolean).join(' ');
}

const renderChannels = channels => html`
  <table>
    <caption>A cosine is 0 if two words share no context, and 1 if they have the same contexts in the same proportions.</caption>
    <thead><tr><th>Kind of context</th><th class="number">Cosine</th><th>Shared</th></tr></thead>
    <tbody>${channels.map(({ channel, cosine, shared, contexts }) => html`
      <tr><td>${CHANNEL_NAMES[channel] ?? channel}</td><td class="number">${cosine.toFixed(2)}</td>
        <td>${formatNumber(shared)}${renderIf(shared, () => `: ${[...new Set(contexts.map(({ lemma }) => lemma))].slice(0, MAX_CONTEXT_WORDS).join(', ')}`)}</td></tr>`)}
    </tbody>
  </table>`;

function renderContributions({ neighbors }, other) {
  const contributions = Object.entries(neighbors.find(({ lemma }) => lemma === other)?.pulls ?? {})
    .filter(([, value]) => Math.abs(value) >= MIN_CONTRIBUTION)
    .sort(([, first], [, second]) => second - first);
  return renderIf(contributions.length, () => html`
    <table>
      <caption>What raised or lowered its score, against words of a similar rank.</caption>
      <thead><tr><th>Evidence</th><th class="number">Effect</th></tr></thead>
      <tbody>${contributions.map(([feature, value]) => html`
        <tr><td>${FEATURE_DESCRIPTIONS[feature]?.[value > 0 ? 0 : 1] ?? feature.toLowerCase()}</td>
          <td class="number ${value > 0 ? 'good' : 'bad'}">${value > 0 ? '+' : '−'}${Math.abs(value).toFixed(2)}</td></tr>`)}
      </tbody>
    </table>`);
}

/** Explains the rank of `other` in the list of `word`. */
export const renderArithmetic = (word, other, pos) => html`
  <div class="arithmetic">${renderResource(useQuery('explain', { word, other, pos }), explanation => html`
    <p>${describeRank(explanation)}</p>
    ${renderChannels(explanation.channels)}
    ${renderLabeledWords('In both definitions', explanation.dictionary?.sharedWords ?? [])}
    ${renderResource(useQuery('reasons', { word, pos: explanation.pos }), reasons => renderContributions(reasons, explanation.other))}`)}
  </div>`;
