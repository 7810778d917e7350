// The senses that the corpus shows for a word.
import { renderNote, renderResource, renderSection } from '../../components/panels.js';
import { renderCitations, renderLabeledLinks, renderLabeledWords } from '../../components/text.js';
import { fetchJson } from '../../core/api.js';
import { formatPercent } from '../../core/format.js';
import { html, renderIf, repeat } from '../../core/lit.js';
import { useResource } from '../../core/resources.js';

const MAX_WORDS_PER_SENSE = 7;
const MAX_EXAMPLES_PER_SENSE = 2;

/** Returns the resource of the senses of an entry, the most frequent first. */
export const useSenses = ({ word, pos }) => useResource(`senses ${word}|${pos}`, async signal => {
  const { entries } = await fetchJson('senses', { word, pos, limit: MAX_WORDS_PER_SENSE }, { signal });
  return entries.find(entry => entry.lemma === word)?.senses ?? [];
});

const renderDefinition = definition => renderIf(definition, ({ gloss, source }) => html`
  <p class="gloss">${gloss} <span class="provenance" title="The dictionary definition that is closest to these uses">${source === 'WORDNET' ? 'WordNet' : 'a maintainer'}</span></p>`);

const renderSense = ({ label, share, definition, neighbors, collocates, examples }, pos, getText) => html`
  <li>
    <h3>${label} <span class="note">${formatPercent(share)} of uses</span></h3>
    ${renderDefinition(definition)}
    ${renderLabeledLinks('Similar', neighbors, pos, getText)}
    ${renderLabeledWords('Also with', collocates.filter(word => !label.split(', ').includes(word)).slice(0, MAX_WORDS_PER_SENSE))}
    ${renderCitations(examples.slice(0, MAX_EXAMPLES_PER_SENSE))}
  </li>`;

/** A word with one sense gets only its definition, since the rest of the entry describes that sense. */
export const renderSenses = (resource, pos, getText) => renderResource(resource, senses => senses.length > 1
  ? renderSection('senses', 'Senses', html`
    <ol class="senses">${repeat(senses, sense => sense.id, sense => renderSense(sense, pos, getText))}</ol>
    ${renderNote('Senses are told apart by their contexts, and named after the words that they typically occur with. Each has the closest dictionary definition, if one fits.')}`)
  : renderDefinition(senses[0]?.definition), 'Loading the senses…');
