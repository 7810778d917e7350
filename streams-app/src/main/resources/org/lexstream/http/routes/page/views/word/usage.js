// How a word is used: examples and collocations.
import { renderNote, renderResource, renderSection, renderToggle } from '../../components/panels.js';
import { renderCitation, renderCitations, renderCollocationLink } from '../../components/text.js';
import { formatNumber } from '../../core/format.js';
import { html, renderIf, repeat } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';
import { createUrl, getViewState } from '../../core/router.js';

const EXAMPLE_COUNT = 5;
const INITIAL_RELATION_COUNT = 6;

const findReading = (entries, word) => entries.find(({ lemma }) => lemma === word) ?? entries[0];

const toExample = ({ left, match, right, ...document }) =>
  ({ ...document, text: left + match + right, marks: [{ start: left.length, end: left.length + match.length }] });

/** Good examples exist only for entries, so any other word shows its newest uses. */
export function renderExamples(query, { hasEntry = true } = {}) {
  const resource = useQuery(hasEntry ? 'examples' : 'concordance', { ...query, limit: EXAMPLE_COUNT });
  return renderSection('examples', 'Examples', html`
    ${renderResource(resource, response => {
      const examples = hasEntry ? findReading(response.entries, query.word)?.examples ?? [] : response.lines.map(toExample);
      return examples.length ? renderCitations(examples) : renderNote('No document has a sentence with it.');
    })}
    <p><a class="more" href=${createUrl({ view: 'concordance', ...query })}>Every use, in the concordance</a></p>`);
}

function renderRelation({ label, collocations }, { word, pos }, showsSentences) {
  return html`
    <div>
      <h3 class="label">${label.replace('...', '…')}</h3>
      <ul>${collocations.map(collocation => html`
        <li><p>${renderCollocationLink(word, pos, collocation)} <span class="note">${formatNumber(collocation.count)}</span></p>
          ${renderIf(showsSentences, () => renderCitation(collocation.example))}</li>`)}
      </ul>
    </div>`;
}

function renderRelations(relations, query) {
  const showsAll = getViewState('all relations');
  const showsSentences = getViewState('collocation sentences');
  return html`
    <div class="collocations ${showsSentences ? 'with-sentences' : ''}">
      ${repeat(showsAll ? relations : relations.slice(0, INITIAL_RELATION_COUNT), ({ relation }) => relation, group => renderRelation(group, query, showsSentences))}
    </div>
    <p class="row">
      ${renderIf(relations.length > INITIAL_RELATION_COUNT, () => renderToggle('all relations', showsAll ? 'Show fewer' : `Show all ${relations.length} groups`))}
      ${renderToggle('collocation sentences', showsSentences ? 'Hide the sentences' : 'Show a sentence for each')}
    </p>`;
}

export const renderCollocations = query => renderSection('collocations', 'Typical phrases',
  renderResource(useQuery('collocations', query), ({ entries }) => {
    const relations = findReading(entries, query.word)?.relations ?? [];
    return relations.length ? renderRelations(relations, query) : renderNote('It has too few uses to show any.');
  }));
