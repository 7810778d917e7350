// Words, links and quotations from the corpus.
import { connection } from '../core/connection.js';
import { formatDate } from '../core/format.js';
import { html, joinItems, nothing, renderIf, repeat } from '../core/lit.js';
import { createUrl } from '../core/router.js';

/** Returns the value of the `lang` attribute for text from the corpus. */
export const getCorpusLanguage = () => connection.status?.settings.language ?? nothing;

/** Returns the commonest casing of a word, from the `display` field of an /api/entries response. */
export const getDisplayForm = (answer, lemma, pos) => answer.display[`${lemma}|${pos}`] ?? lemma;

export const renderWordLink = (word, pos, text = word) => html`<a class="word" href=${createUrl({ word, pos })}>${text}</a>`;

/** A comma-separated list of links. `getText` returns the text for a lemma. */
export const renderWordLinks = (lemmas, pos, getText = lemma => lemma) =>
  repeat(lemmas, lemma => lemma, (lemma, index) => html`${index > 0 ? ', ' : ''}${renderWordLink(lemma, pos, getText(lemma))}`);

/** A line with a run-in label, as in a printed dictionary. */
export const renderLabeledLine = (label, content) => html`<p class="labeled"><span class="label">${label}</span> ${content}</p>`;

/** A labeled list of `lemmas` without links, or no content if it is empty. */
export const renderLabeledWords = (label, lemmas) => renderIf(lemmas.length, () => renderLabeledLine(label, lemmas.join(', ')));

/** A labeled list of links to `lemmas`, or no content if it is empty. */
export const renderLabeledLinks = (label, lemmas, pos, getText) =>
  renderIf(lemmas.length, () => renderLabeledLine(label, renderWordLinks(lemmas, pos, getText)));

/** A link to another site. `url` is untrusted, so any scheme but http and https gives plain text. */
export const renderExternalLink = (url, text) =>
  /^https?:\/\//i.test(url ?? '') ? html`<a href=${url} rel="noopener noreferrer" target="_blank">${text}</a>` : text;

/** The date and the source of a document, with a link to it. Without a source, the link shows the host name. */
export function renderProvenance({ date, source, url, document }) {
  const name = source || URL.parse(url ?? '')?.hostname;
  return html`<span class="provenance" title=${document ? `Document ${document}` : nothing}>${joinItems([
    date && html`<time datetime=${date}>${formatDate(date)}</time>`,
    name ? renderExternalLink(url, name) : !date && document,
  ].filter(Boolean), ' · ')}</span>`;
}

const renderMarkedText = (text, marks) => [
  marks.map(({ start, end }, index) => html`${text.slice(marks[index - 1]?.end, start)}<mark>${text.slice(start, end)}</mark>`),
  text.slice(marks.at(-1)?.end),
];

/** An example sentence as the API returns it, with its word marked. */
export const renderCitation = example => html`
  <blockquote><span lang=${getCorpusLanguage()}>${renderMarkedText(example.text, example.marks)}</span> ${renderProvenance(example)}</blockquote>`;

export const renderCitations = examples => repeat(examples, ({ document, text, marks }) => [document, text, marks[0]?.start].join('|'), renderCitation);

/** A link to the concordance lines of a `collocation` of `word`. */
export const renderCollocationLink = (word, pos, { phrase, collocate, relation }) =>
  html`<a class="phrase" href=${createUrl({ view: 'concordance', word, pos, with: collocate, relation })}>${phrase}</a>`;
