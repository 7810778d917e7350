// The front page: what the lexicon is, what changed lately, and how to add news to a young one.
import { renderFrequencyChart } from '../components/chart.js';
import { renderNote, renderResource, renderSection } from '../components/panels.js';
import { renderLatestChanges, renderLexiconStatus } from '../components/status.js';
import { renderLabeledLinks, renderWordLink } from '../components/text.js';
import { fetchJson } from '../core/api.js';
import { connection } from '../core/connection.js';
import { formatCount, formatDate, formatNumber, formatSentence, formatWordClass, WORD_CLASS_NAMES } from '../core/format.js';
import { html, renderIf, repeat } from '../core/lit.js';
import { useQuery, useResource } from '../core/resources.js';
import { describeSurge, toChart } from './trends.js';

const TREND_COUNT = 4;
const COMMON_WORD_COUNT = 10;
const CONTEXT_WORD_COUNT = 3;

const renderGettingStarted = ({ tokens, tokensNeeded }) => renderSection('getting-started', 'Add some news', html`
  <p>${tokens ? `This lexicon is young: it has read ${formatCount(tokens, 'word')}, and needs about ${formatNumber(tokensNeeded)} more for good lists.`
    : 'This lexicon has read nothing yet. About 1,000 articles give the first good lists.'}
    Until then, a word is also answered from the dictionary, if the lexicon has one.</p>
  <dl class="commands">
    <dt>Load files of text, HTML, JSON Lines or CSV, with this service’s data directory:</dt><dd><code>lexstream ingest articles/ --data DIRECTORY</code></dd>
    <dt>Or start the service with news feeds to follow:</dt><dd><code>lexstream run --feeds feeds.opml</code></dd>
    <dt>Or send an article from a program:</dt>
    <dd><code>curl ${new URL('api/articles', location).href} -d '{"id": "a1", "text": "The port reopened on Monday."}'</code></dd>
  </dl>`);

function describeShift({ contextsGained, contextsLost }) {
  const listWords = lemmas => lemmas.slice(0, CONTEXT_WORD_COUNT).join(', ');
  return `Now with ${listWords(contextsGained)}${contextsLost.length ? `; less with ${listWords(contextsLost)}` : ''}`;
}

const renderTrendList = (report, title, trends, describeTrend) => html`
  <div>
    <h3>${title}</h3>
    ${renderIf(!trends.length, () => renderNote('None in this period.'))}
    <ul class="lines headlines">${repeat(trends, ({ lemma, pos }) => `${lemma}|${pos}`, trend => html`
      <li>
        <div>${renderWordLink(trend.lemma, trend.pos, trend.display)} <i class="note">${formatWordClass(trend.pos)}</i>${renderNote(describeTrend(trend))}</div>
        ${renderFrequencyChart({ ...toChart(report, trend), isCompact: true })}
      </li>`)}
    </ul>
  </div>`;

const renderRecentTrends = report => report.reason ? renderNote(`Nothing to report yet. ${formatSentence(report.reason)}`) : html`
  ${renderNote(`${formatDate(report.from)} to ${formatDate(report.to)}, against everything earlier.`)}
  <div class="columns">
    ${renderTrendList(report, 'New and surging words', report.newWords, describeSurge)}
    ${renderTrendList(report, 'Words used in new ways', report.shifts, describeShift)}
  </div>
  <p><a class="more" href="?view=trends">All trends, with examples</a></p>`;

const fetchCommonWords = signal => Promise.all(Object.keys(WORD_CLASS_NAMES)
  .map(async pos => (await fetchJson('search', { pos, limit: COMMON_WORD_COUNT }, { signal })).entries));

function renderCommonWords(lists) {
  if (!lists.flat().length) return renderNote('No entries yet.');
  return lists.filter(entries => entries.length).map(entries => {
    const getText = lemma => entries.find(entry => entry.lemma === lemma).display;
    return renderLabeledLinks(`${formatWordClass(entries[0].pos)}s`, entries.map(({ lemma }) => lemma), entries[0].pos, getText);
  });
}

const renderHomeView = () => html`
  <header class="introduction">
    <h1>A thesaurus that keeps up with the news</h1>
    <p>lexstream reads articles as they arrive, and works out from their sentences which words are used alike, what senses they have and how their use changes.
      Look up any word above for its similar words, typical phrases and dated examples.</p>
  </header>
  <div class="entry">
    <div>
      ${renderIf(connection.status?.tokensNeeded, () => renderGettingStarted(connection.status))}
      ${renderSection('lately', 'Lately in the language', renderResource(useQuery('trends', { limit: TREND_COUNT }), renderRecentTrends, 'Comparing the latest documents with the earlier ones…'))}
      ${renderSection('common-words', 'The commonest words', renderResource(useResource('common words', fetchCommonWords), renderCommonWords))}
    </div>
    <div>
      ${renderSection('status', 'This lexicon', html`${renderLexiconStatus()}
        ${renderNote(html`Programs can use <a href="openapi.json">the API</a>, and search engines <a href="?view=maintain&section=search">the synonym rules</a>.`)}`)}
      ${renderSection('changes', 'Latest changes', renderLatestChanges())}
    </div>
  </div>`;

export default renderHomeView;
