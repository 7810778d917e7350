// The state of each search engine target, and a query with the synonyms that the rules give it.
import { renderField, renderQueryForm } from '../../components/forms.js';
import { renderNote, renderResource, renderSection } from '../../components/panels.js';
import { renderHealthTag, renderWithStatus } from '../../components/status.js';
import { renderLabeledWords } from '../../components/text.js';
import { formatCount, formatSentence, formatTimestamp } from '../../core/format.js';
import { html, renderIf } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';

const TARGET_TYPES = { file: 'Synonym file', solr: 'Solr', elasticsearch: 'Elasticsearch' };
const ORIGINS = { ALIAS: 'another name', DICTIONARY: 'dictionary synonym', APPROVED: 'approved' };

const renderTarget = ({ type, location, state, message, rules, failures, deliveredAt, checkedAt }) => html`
  <li>
    <p>${renderHealthTag(state)} <b>${TARGET_TYPES[type] ?? type}</b> <code>${location}</code></p>
    ${renderIf(state !== 'ok' && message, () => html`<p>${formatSentence(message)}</p>`)}
    ${renderNote([
      deliveredAt ? `${formatCount(rules, 'rule')} delivered on ${formatTimestamp(deliveredAt)}` : 'Nothing delivered yet',
      failures > 0 && `${formatCount(failures, 'failure')} in a row`,
      checkedAt && `checked on ${formatTimestamp(checkedAt)}`,
    ].filter(Boolean).join(' · '))}
  </li>`;

const renderTargets = ({ synonymTargets }) => synonymTargets.length
  ? html`<ul class="lines">${synonymTargets.map(renderTarget)}</ul>`
  : html`<p>This service sends its rules to no search engine. To keep one current, start it with the setting
    <code>synonyms.url</code> for Solr or Elasticsearch, or <code>synonyms.file</code> for a file.</p>`;

function renderExpansion({ query, phrases }) {
  const describeSynonym = ({ text, origin }) => ORIGINS[origin] ? `${text} (${ORIGINS[origin]})` : text;
  const expandedPhrases = phrases.filter(({ synonyms }) => synonyms.length);
  if (!expandedPhrases.length) return renderNote('No rule applies to this query.');
  return html`${expandedPhrases.map(({ text, synonyms }) => renderLabeledWords(text, synonyms.map(describeSynonym)))}<p><code>${query}</code></p>`;
}

export const renderSearchEngines = ({ text }) => html`
  <div class="columns">
    ${renderSection('targets', 'Where the rules go', html`
      ${renderWithStatus(renderTargets)}
      <p>Download the rules <a href="api/export?format=solr" download="synonyms.txt">for Solr</a>, or
        <a href="api/export?format=solr&weights=false" download="synonyms.txt">for Elasticsearch and OpenSearch</a>.</p>`)}
    ${renderSection('expansion', 'Try a query', html`
      ${renderQueryForm('Expand', { view: 'maintain', section: 'search' }, renderField('Query', 'text', { value: text, isRequired: true }))}
      <div role="status">${renderIf(text, () => renderResource(useQuery('expand', { text }), renderExpansion))}</div>`)}
  </div>`;
