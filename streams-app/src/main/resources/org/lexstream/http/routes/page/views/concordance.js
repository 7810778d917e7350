// Every use of a word or phrase in context, with filters.
import { renderDateRangeFields, renderField, renderQueryForm, renderSelect, renderWordClassSelect } from '../components/forms.js';
import { renderFrequency } from '../components/frequency.js';
import { renderDisclosure, renderNote, renderResource, renderToggle } from '../components/panels.js';
import { getCorpusLanguage, renderProvenance, renderWordLink } from '../components/text.js';
import { formatCount, formatNumber, formatSentence } from '../core/format.js';
import { html, joinItems, renderIf } from '../core/lit.js';
import { useQuery } from '../core/resources.js';
import { createUrl, getViewState, setViewState } from '../core/router.js';

const PAGE_SIZE = 50;
const ORDERS = [['', 'newest first'], ['OLDEST', 'oldest first']];

const renderLine = line => html`
  <li>
    <p lang=${getCorpusLanguage()}><span class="left"><span>${line.left}</span></span><mark>${line.match}</mark><span class="right">${line.right}</span></p>
    ${renderProvenance(line)}
  </li>`;

/** Listing the sources scans all documents, so it waits until the source field has had the focus. */
function renderSourceField(source) {
  const sources = (getViewState('sources') && useQuery('documents/sources', {}, { isLive: false }).data?.sources) || [];
  return html`
    <div @focusin=${() => setViewState('sources', true)}>${renderField('Source', 'source', { value: source, list: 'sources' })}</div>
    <datalist id="sources">${sources.filter(summary => summary.source).map(summary => html`
      <option value=${summary.source}>${formatCount(summary.documents, 'document')}</option>`)}
    </datalist>`;
}

function renderSummary({ lemma, display, total, otherLemmas }, filter) {
  const renderOtherLemma = word => html`<a href=${createUrl({ view: 'concordance', ...filter, word })}>${word}</a>`;
  return html`
    <p id="summary" class="row" role="status">
      <span><b>${formatCount(total, 'use')}</b> of ${renderWordLink(lemma, filter.pos, display)}${renderIf(filter.with, () => html` with “${filter.with}”`)}${renderIf(filter.relation, () =>
        html` in one construction (<a href=${createUrl({ view: 'concordance', ...filter, relation: null })}>show any</a>)`)}.
        ${renderIf(otherLemmas.length, () => html`It is also a form of ${joinItems(otherLemmas.map(renderOtherLemma))}.`)}</span>
      <span class="wide-only">${renderToggle('sentences', getViewState('sentences') ? 'Align on the word' : 'Show whole sentences')}</span>
    </p>`;
}

function renderResults(filter) {
  const pages = Array.from({ length: getViewState('page count') ?? 1 }, (_, index) =>
    useQuery('concordance', { ...filter, offset: index * PAGE_SIZE, limit: PAGE_SIZE }, { isLive: false }));
  const lastPage = pages.at(-1);
  const { word, pos, from, to, source } = filter;
  return renderResource(pages[0], concordance => {
    if (!concordance.total) return renderNote(formatSentence(concordance.reason ?? 'no use matches these filters'));
    const lines = pages.flatMap(page => page.data?.lines ?? []);
    return html`
      ${renderSummary(concordance, filter)}
      ${renderIf(!filter.with && !filter.relation, () => renderDisclosure('frequency', 'Frequency over time', () => renderFrequency({ word, pos, from, to, source })))}
      <ol class="concordance ${getViewState('sentences') ? '' : 'aligned'}">${lines.map(renderLine)}</ol>
      ${renderIf(pages.length > 1, () => renderResource(lastPage, () => ''))}
      ${renderIf(lines.length < concordance.total, () => html`
        <button class="show-more" @click=${() => lastPage.data && setViewState('page count', pages.length + 1)}>
          Show more (${formatNumber(concordance.total - lines.length)} left)</button>`)}`;
  });
}

export default function renderConcordanceView({ word, pos, with: collocate, relation, source, from, to, order }) {
  const filter = { word, pos, with: collocate, relation, source, from, to, order: order?.toUpperCase() };
  const keepRelation = values => values.word === word && values.with === collocate ? { relation } : {};
  return html`
    <h1>Concordance</h1>
    ${renderNote('Every use of a word or phrase, in all its forms.')}
    ${renderQueryForm('Search', { view: 'concordance' }, html`
      ${renderField('Word or phrase', 'word', { value: word, isRequired: true })}
      ${renderWordClassSelect(pos)}
      ${renderField('Used with', 'with', { value: collocate })}
      ${renderSourceField(source)}
      ${renderDateRangeFields({ from, to })}
      ${renderSelect('Order', 'order', ORDERS, filter.order)}`, keepRelation)}
    ${renderIf(word, () => renderResults(filter))}`;
}
