// The frequency of a word over time, as a curve and as a table.
import { fetchJson } from '../core/api.js';
import { formatCount, formatNumber, formatPeriod, formatRate, formatSentence } from '../core/format.js';
import { html, renderIf } from '../core/lit.js';
import { useResource } from '../core/resources.js';
import { getViewState } from '../core/router.js';
import { renderFrequencyChart } from './chart.js';
import { renderDisclosure, renderNote, renderResource, renderToggle } from './panels.js';

/** The curve omits the first years if together they have less than this share of the text: their rates are noise. */
const MIN_TOKEN_SHARE = 0.005;
/** A curve of more months is by year, unless the reader asks for months. */
const MAX_MONTHS = 48;
const BY_MONTH_KEY = 'frequency by month';

const sumValues = (items, getValue) => items.reduce((sum, item) => sum + getValue(item), 0);
const computeRate = ({ count, tokens }) => tokens ? 1e6 * count / tokens : null;

function groupByYear(points) {
  return [...Map.groupBy(points, point => point.start.slice(0, 4))].map(([year, months]) => ({
    start: `${year}-01-01`,
    count: sumValues(months, month => month.count),
    tokens: sumValues(months, month => month.tokens),
    senseCounts: months[0].senseCounts.map((_, index) => sumValues(months, month => month.senseCounts[index])),
  }));
}

function dropSparseYears(points) {
  const minTokenCount = MIN_TOKEN_SHARE * sumValues(points, point => point.tokens);
  let tokenCount = 0;
  const firstYear = groupByYear(points).find(year => (tokenCount += year.tokens) >= minTokenCount)?.start;
  return points.filter(point => point.start >= firstYear);
}

const createChart = (points, interval, senses) => ({
  interval,
  starts: points.map(point => point.start),
  rates: points.map(computeRate),
  layers: senses.map(({ label }, index) => ({ label, shares: points.map(point => point.senseCounts[index] / (point.count || 1)) })),
});

const renderTable = (points, interval) => html`
  <table>
    <thead><tr><th>Period</th><th class="number">Uses</th><th class="number">Words of text</th><th class="number">Per million</th></tr></thead>
    <tbody>${points.map(point => html`
      <tr><td>${formatPeriod(point.start, interval)}</td><td class="number">${formatNumber(point.count)}</td>
        <td class="number">${formatNumber(point.tokens)}</td><td class="number">${point.tokens ? formatRate(computeRate(point)) : 'no text'}</td></tr>`)}
    </tbody>
  </table>`;

function renderSeries({ lemma, series, senses, reason }) {
  if (!series?.count) return renderNote(formatSentence(reason ?? 'it is not used in these documents'));
  const seriesPoints = series.points.map((point, index) => ({ ...point, senseCounts: senses.map(({ shares }) => shares[index] * point.count) }));
  const canBeByYear = series.interval === 'MONTH' && dropSparseYears(seriesPoints).length > MAX_MONTHS;
  const isByYear = canBeByYear && !getViewState(BY_MONTH_KEY);
  const points = isByYear ? groupByYear(seriesPoints) : seriesPoints;
  const interval = isByYear ? 'YEAR' : series.interval;
  return html`
    ${points.length > 1 ? renderFrequencyChart(createChart(dropSparseYears(points), interval, senses)) : renderNote('A curve needs documents of at least two dates.')}
    ${renderIf(series.undated, count => renderNote(`${formatCount(count, 'use')} in undated documents cannot be drawn.`))}
    <div class="chart-options">
      ${renderIf(canBeByYear, () => renderToggle(BY_MONTH_KEY, isByYear ? 'By month' : 'By year'))}
      ${renderIf(points.length, () => renderDisclosure(`figures ${lemma}`, 'The figures', () => renderTable(points, interval)))}
    </div>`;
}

/** `params` are those of /api/frequency. `bySense` divides the curve among the word's senses. */
export function renderFrequency(params, bySense = false) {
  const load = signal => fetchJson('frequency', { ...params, bySense }, { signal });
  return renderResource(useResource(`frequency ${JSON.stringify(params)}`, load, { version: bySense }), renderSeries);
}
