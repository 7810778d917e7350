// A frequency curve over consecutive intervals. An interval with no text is a marked gap, never a zero.
import { formatPeriod, formatRate } from '../core/format.js';
import { html, renderIf, svg } from '../core/lit.js';

const PLOT_HEIGHT = 100;
const MAX_TICKS = 5;
const LAYER_COLOR_COUNT = 5;

/** Returns the maximal [start, end) ranges of indexes whose value satisfies `predicate`. */
function findRuns(values, predicate) {
  const runs = [];
  values.forEach((value, index) => {
    if (!predicate(value)) return;
    if (runs.at(-1)?.[1] === index) runs.at(-1)[1]++;
    else runs.push([index, index + 1]);
  });
  return runs;
}

/** Returns the SVG path through the centers of the intervals. `isArea` closes each run along the axis. */
function createPath(rates, maxRate, isArea) {
  const toY = rate => (PLOT_HEIGHT * (1 - rate / maxRate)).toFixed(1);
  return findRuns(rates, rate => rate !== null).map(([start, end]) => {
    const centers = rates.slice(start, end).map((rate, offset) => `L${start + offset + 0.5} ${toY(rate)}`).join('');
    const line = `M${start} ${toY(rates[start])}${centers}L${end} ${toY(rates[end - 1])}`;
    return isArea ? `${line}V${PLOT_HEIGHT}H${start}Z` : line;
  }).join('');
}

/** Returns up to MAX_TICKS labels: at the starts of years if there are enough, and otherwise at both ends. */
function selectTicks(starts, interval) {
  const yearTicks = starts.map((start, index) => ({ index, label: start.slice(0, 4), anchor: 'middle' }))
    .filter(({ index, label }) => index > 0 ? label !== starts[index - 1].slice(0, 4) : starts[0].endsWith('-01-01'));
  if (yearTicks.length >= 2) {
    return yearTicks.filter((_, position) => position % Math.ceil(yearTicks.length / MAX_TICKS) === 0)
      .map(tick => interval === 'YEAR' ? { ...tick, index: tick.index + 0.5 } : tick);
  }
  const endTick = { index: starts.length, label: formatPeriod(starts.at(-1), interval), anchor: 'end' };
  return [{ index: 0, label: formatPeriod(starts[0], interval), anchor: 'start' }, ...starts.length > 1 ? [endTick] : []];
}

/** Stacks the layers: each area covers its own share and those before it, and the tallest is drawn first. */
const renderLayers = (layers, rates, maxRate) => layers.map((_, layerIndex) => {
  const sumShares = index => layers.slice(0, layerIndex + 1).reduce((sum, { shares }) => sum + (shares[index] ?? 0), 0);
  const layerRates = rates.map((rate, index) => rate === null ? null : rate * sumShares(index));
  return svg`<path class="layer layer-${layerIndex % LAYER_COLOR_COUNT}" d=${createPath(layerRates, maxRate, true)}/>`;
}).reverse();

/**
 * Draws `rates`, in uses per million words, for the intervals that begin on the ISO dates `starts`. A null rate means no text.
 * `layers` divides the area among senses, each a `{label, shares}`. `highlight` is a [start, end) range of indexes to shade.
 */
export function renderFrequencyChart({ starts, rates, interval, layers = [], highlight, isCompact = false }) {
  const maxRate = Math.max(...rates);
  const scale = maxRate || 1;
  const gaps = findRuns(rates, rate => rate === null);
  const toPercent = index => `${100 * index / starts.length}%`;
  const describeRate = index =>
    `${formatPeriod(starts[index], interval)}: ${rates[index] === null ? 'no text' : `${formatRate(rates[index])} per million words`}`;
  const peakText = maxRate ? `Peak, ${describeRate(rates.indexOf(maxRate))}` : 'No use in this period';
  const renderBand = (className, [start, end]) => svg`<rect class=${className} x=${start} width=${end - start} height=${PLOT_HEIGHT}/>`;
  return html`
    <figure class="chart ${isCompact ? 'compact' : ''}">
      <svg class="plot" viewBox="0 0 ${starts.length} ${PLOT_HEIGHT}" preserveAspectRatio="none" role="img"
        aria-label="Frequency from ${formatPeriod(starts[0], interval)} to ${formatPeriod(starts.at(-1), interval)}. ${peakText}.">
        ${renderIf(highlight, range => renderBand('highlight', range))}
        ${gaps.map(([start, end]) => svg`<path class="gap" d="M${start} ${PLOT_HEIGHT}H${end}"/>`)}
        <path class="area" d=${createPath(rates, scale, true)}/>
        ${renderLayers(layers, rates, scale)}
        <path class="line" d=${createPath(rates, scale, false)}/>
        ${starts.map((_, index) => svg`<rect class="interval" x=${index} width="1" height=${PLOT_HEIGHT}><title>${describeRate(index)}</title></rect>`)}
      </svg>
      <svg class="axis" aria-hidden="true">${selectTicks(starts, interval).map(({ index, label, anchor }) => svg`
        <line x1=${toPercent(index)} x2=${toPercent(index)} y2="5"/>
        <text x=${toPercent(index)} y="17" text-anchor=${anchor}>${label}</text>`)}
      </svg>
      <figcaption>
        <span>${peakText}</span>
        ${renderIf(gaps.length, () => html`<span class="legend gap">no text</span>`)}
        ${layers.map(({ label }, index) => html`<span class="legend layer-${index % LAYER_COLOR_COUNT}">${label}</span>`)}
      </figcaption>
    </figure>`;
}
