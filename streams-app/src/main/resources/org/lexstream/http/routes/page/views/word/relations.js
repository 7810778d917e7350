// A word's aliases, antonyms and concepts.
import { renderNote, renderResource, renderSection } from '../../components/panels.js';
import { renderLabeledLine, renderWordLink } from '../../components/text.js';
import { fetchEntriesOfWords, fetchJson } from '../../core/api.js';
import { html, joinItems, renderIf } from '../../core/lit.js';
import { useQuery, useResource } from '../../core/resources.js';

const MAX_ANTONYMS = 8;
const MAX_CONCEPTS = 5;
const ALIAS_KINDS = { ACRONYM: 'acronym', SPELLING: 'spelling', SHORT_FORM: 'short form', NAME: 'other name', APPROVED: 'approved' };

/** Lists the other names in each alias group. An ambiguous acronym has one group for each meaning. */
export const renderAliases = (groups, lemma) => groups.map(({ names, pairs }) => {
  const renderName = ({ text, display }) => {
    const pair = pairs.find(({ name, other }) => name === text || other === text);
    return html`<span title=${pair ? `${ALIAS_KINDS[pair.kind]}: ${pair.evidence}` : ''}>${renderWordLink(text, null, display)}</span>`;
  };
  const label = pairs.every(({ kind }) => kind === 'SPELLING') ? 'Also written' : 'Also called';
  return html`<div class="aliases">${renderLabeledLine(label, joinItems(names.filter(({ text }) => text !== lemma).map(renderName)))}</div>`;
});

/** Resolves to the antonyms by conceptual vector, each with its `entry` if it has one. */
async function fetchAntonyms({ word, pos }, signal) {
  const { entries } = await fetchJson('antonyms', { word, pos, limit: MAX_ANTONYMS }, { signal });
  const antonyms = entries.find(({ lemma }) => lemma === word.toLowerCase())?.antonyms ?? [];
  if (!antonyms.length) return [];
  const results = await fetchEntriesOfWords(antonyms.map(({ lemma }) => lemma), { pos, limit: 1 }, signal);
  return antonyms.map((antonym, index) => ({ ...antonym, entry: results[index].entries.find(({ lemma }) => lemma === antonym.lemma) }));
}

/** Antonyms among the entry's `neighbors` come first. Only a word with an entry is a link. */
export function renderAntonyms(query, neighbors) {
  const resource = useResource(`antonyms ${query.word}|${query.pos}`, signal => fetchAntonyms(query, signal));
  const fromList = neighbors.filter(({ relation }) => relation === 'ANTONYM').map(({ lemma }) => ({ lemma, listed: true, entry: query }));
  const antonyms = [...fromList, ...(resource.data ?? []).filter(({ lemma }) => !fromList.some(other => other.lemma === lemma))];
  const renderLine = (label, words) => renderIf(words.length, () =>
    renderLabeledLine(label, joinItems(words.map(({ lemma, entry }) => entry ? renderWordLink(lemma, entry.pos) : lemma))));
  return renderIf(antonyms.length || resource.error, () => renderSection('antonyms', 'Opposites', html`
    ${renderLine('Antonyms', antonyms.filter(({ listed }) => listed))}
    ${renderLine('Contrasting', antonyms.filter(({ listed }) => !listed))}
    ${renderResource(resource, () => '')}`));
}

function renderConceptWeights({ concepts, origin }) {
  return html`
    <dl class="bars">${concepts.slice(0, MAX_CONCEPTS).map(({ label, weight }) => html`
      <dt>${label}</dt>
      <dd><svg role="img" aria-label="weight ${weight.toFixed(2)}"><rect width="${100 * weight}%" height="100%" rx="2"/></svg></dd>`)}
    </dl>
    ${renderNote(origin === 'DICTIONARY' ? 'The ideas that its definitions draw on.' : 'The ideas of its similar words, since the dictionary lacks it.')}`;
}

export const renderConcepts = query => renderSection('concepts', 'Concepts',
  renderResource(useQuery('concepts', query), ({ entries: [entry] }) => entry ? renderConceptWeights(entry) : renderNote('None is known yet.')));
