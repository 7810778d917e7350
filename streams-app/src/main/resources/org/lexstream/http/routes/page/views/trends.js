// New words and shifts of meaning in a date range.
import { renderFrequencyChart } from '../components/chart.js';
import { renderCheckbox, renderDateRangeFields, renderQueryForm, renderSelect, renderWordClassSelect } from '../components/forms.js';
import { renderTag } from '../components/outcome.js';
import { renderNote, renderResource, renderSection } from '../components/panels.js';
import { renderCitations, renderLabeledLine, renderLabeledLinks, renderLabeledWords, renderWordLink } from '../components/text.js';
import { formatCount, formatDate, formatNumber, formatPercent, formatRate, formatSentence, formatWordClass } from '../core/format.js';
import { html, renderIf, repeat } from '../core/lit.js';
import { useQuery } from '../core/resources.js';
import { getViewState, setViewState } from '../core/router.js';

const INITIAL_LIMIT = 10;
const MAX_LIMIT = 5000;
const SHIFT_KINDS = { NEW_SENSE: 'a new sense', SENSE_SHARE: 'a change among its senses', NEW_TOPIC: 'a new topic' };

/** Returns the arguments of renderFrequencyChart for a trend, with the report's period highlighted. */
export function toChart({ steps, interval, from, to }, { rates, senses }) {
  const highlight = [Math.max(0, steps.findLastIndex(start => start <= from)), steps.findLastIndex(start => start <= to) + 1];
  return { starts: steps, interval, rates, layers: senses, highlight };
}

export const describeSurge = ({ documents, pastDocuments, expected }) =>
  `In ${formatCount(documents, 'document')}, ${pastDocuments ? `${formatRate(documents / expected)} times as many as expected` : 'and in none before'}`;

const renderLabeledCitations = (label, examples) => renderIf(examples.length, () => html`
  <div class="citations"><h4 class="label">${label}</h4>${renderCitations(examples)}</div>`);

const renderTrend = (report, trend, tag, details) => html`
  <article class="trend">
    <h3>${renderWordLink(trend.lemma, trend.pos, trend.display)} <i class="note">${formatWordClass(trend.pos)}</i> ${renderIf(tag, renderTag)}</h3>
    ${renderFrequencyChart(toChart(report, trend))}
    ${details}
  </article>`;

const renderNewWord = (report, trend) => renderTrend(report, trend, !trend.inDictionary && 'not in the dictionary', html`
  <p>${describeSurge(trend)}.</p>
  ${renderLabeledLinks('Similar', trend.neighbors, trend.pos)}
  ${renderLabeledWords('Concepts', trend.concepts)}
  ${renderLabeledCitations('First seen', trend.first ? [trend.first] : [])}`);

const renderSenseChange = ({ label, isNew, pastShare, periodShare }) =>
  renderLabeledLine(isNew ? 'New sense' : 'Sense', `${label}: from ${formatPercent(pastShare)} to ${formatPercent(periodShare)} of uses`);

const renderShift = (report, trend) => renderTrend(report, trend, SHIFT_KINDS[trend.kind], html`
  ${trend.senses?.map(renderSenseChange)}
  ${renderLabeledWords('Now with', trend.contextsGained)}
  ${renderLabeledWords('Less with', trend.contextsLost)}
  ${renderLabeledLinks('Now like', trend.neighborsGained, trend.pos)}
  ${renderLabeledCitations('Before', trend.before)}
  ${renderLabeledCitations('After', trend.after)}`);

function renderReport(report, isLoading) {
  if (report.reason) return html`<p>There is no report. ${formatSentence(report.reason)}</p>`;
  const renderList = (id, title, totalCount, trends, renderItem) => renderSection(id, `${title} (${formatNumber(totalCount)})`, html`
    ${renderIf(!trends.length, () => renderNote('None in this period.'))}
    ${repeat(trends, ({ lemma, pos }) => `${lemma}|${pos}`, trend => renderItem(report, trend))}`);
  const shownCount = Math.max(report.newWords.length, report.shifts.length);
  const hasMore = shownCount < Math.min(MAX_LIMIT, Math.max(report.newWordCount, report.shiftCount));
  return html`
    <p>${formatDate(report.from)} to ${formatDate(report.to)}, shaded in each curve: ${formatCount(report.documents, 'document')}, against ${formatNumber(report.pastDocuments)} from before.</p>
    <div class="columns">
      ${renderList('new-words', 'New and surging words', report.newWordCount, report.newWords, renderNewWord)}
      ${renderList('shifts', 'Words used in new ways', report.shiftCount, report.shifts, renderShift)}
    </div>
    ${renderIf(hasMore, () => html`
      <button class="show-more" @click=${() => setViewState('limit', Math.min(MAX_LIMIT, 2 * shownCount))}>${isLoading ? 'Loading…' : 'Show more'}</button>`)}`;
}

export default function renderTrendsView({ from, to, pos, kind, firstSeen, notInDictionary, limit = INITIAL_LIMIT }) {
  const resource = useQuery('trends', { from, to, pos, kind, firstSeen, notInDictionary }, { limit: getViewState('limit') ?? limit, isLive: false });
  return html`
    <h1>Trends</h1>
    ${renderNote('What changed in a period, against all earlier documents. Leave the dates empty for the latest period.')}
    ${renderQueryForm('Show', { view: 'trends' }, html`
      ${renderDateRangeFields({ from, to })}
      ${renderWordClassSelect(pos)}
      ${renderSelect('Kind of new use', 'kind', [['', 'any'], ...Object.entries(SHIFT_KINDS)], kind)}
      ${renderCheckbox('Never seen before', 'firstSeen', firstSeen === 'true')}
      ${renderCheckbox('Not in the dictionary', 'notInDictionary', notInDictionary === 'true')}`)}
    ${renderResource(resource, report => renderReport(report, resource.isLoading), 'Reading the documents…')}`;
}
