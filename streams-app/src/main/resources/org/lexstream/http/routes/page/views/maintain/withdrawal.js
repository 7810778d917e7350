// Withdrawal in two steps. The second sends the preview's selection token, so only the previewed documents go.
import { renderDateRangeFields, renderField, renderForm, renderSelect } from '../../components/forms.js';
import { renderActionOutcome, renderNote, renderResource, renderSection } from '../../components/panels.js';
import { renderProvenance } from '../../components/text.js';
import { Action } from '../../core/action.js';
import { fetchJson, sendWrite } from '../../core/api.js';
import { formatCount, formatDate, formatNumber } from '../../core/format.js';
import { html, renderIf } from '../../core/lit.js';
import { useQuery } from '../../core/resources.js';

const previewAction = new Action();
const withdrawAction = new Action();

/** Discards the preview, and one that is still loading, because the form no longer describes it. */
function discardPreview() {
  previewAction.cancel();
  withdrawAction.clearOutcome();
}

function loadPreview(filter, skip = 0) {
  discardPreview();
  previewAction.run(async () => {
    if (!Object.values(filter).some(Boolean)) throw new Error('Choose a source, dates or a document id.');
    return { ...await fetchJson('documents', { ...filter, skip }), filter, skip };
  });
}

function withdrawDocuments({ filter, selection }) {
  previewAction.cancel();
  withdrawAction.runWrite(() => sendWrite('DELETE', 'documents', { ...filter, selection }));
}

function describeSource({ source, documents, from, to }) {
  return `${source} (${formatCount(documents, 'document')}${from ? `, ${formatDate(from)} to ${formatDate(to)}` : ''})`;
}

function renderPreview(preview) {
  const { documents, totalDocuments, previews, filter, skip } = preview;
  if (!documents) return html`<p>No document matches.</p>`;
  const end = skip + previews.length;
  return html`
    <div id="preview">
      <p><b>${formatNumber(documents)} of ${formatCount(totalDocuments, 'document')}.</b> Exactly these are withdrawn; any that arrive later stay. This cannot be undone.</p>
      <p><button class="danger" @click=${() => withdrawDocuments(preview)}>Withdraw ${formatCount(documents, 'document')}</button></p>
      <ol class="lines">${previews.map(({ id, title, date, source, url }) => html`
        <li><p class="gloss">${title ?? 'No title'}</p>${renderProvenance({ date, source, url })} <span class="provenance">${id}</span></li>`)}
      </ol>
      <p class="row">
        ${renderIf(previews.length < documents, () => html`<span class="note">${formatNumber(skip + 1)} to ${formatNumber(end)}, newest first.</span>`)}
        ${renderIf(skip, () => html`<button @click=${() => loadPreview(filter)}>Show the first</button>`)}
        ${renderIf(end < documents, () => html`<button @click=${() => loadPreview(filter, end)}>Show the next</button>`)}
      </p>
    </div>`;
}

export function renderWithdrawal() {
  const resource = useQuery('documents/sources');
  const sources = resource.data?.sources ?? [];
  const options = [['', 'any'], ...sources.filter(({ source }) => source).map(summary => [summary.source, describeSource(summary)])];
  return renderSection('withdraw', 'Withdraw documents', html`
    ${renderNote('A withdrawn document leaves every count, list and example. Choose the documents, check the preview, and then confirm.')}
    <div @input=${discardPreview} @change=${event => event.target.matches('select') && discardPreview()}>
      ${renderForm('Preview', filter => loadPreview(filter), html`
        ${renderSelect('Source', 'source', options)}${renderDateRangeFields()}${renderField('Document id', 'id')}`)}
    </div>
    ${renderResource(resource, () => renderIf(sources.find(({ source }) => !source), ({ documents }) =>
      renderNote(`${formatCount(documents, 'document has', 'documents have')} no source, and can be chosen only by date or id.`)), 'Listing the sources…')}
    ${renderActionOutcome(withdrawAction, ({ documents }) => html`<p class="good">${formatCount(documents, 'document')} withdrawn.</p>`, 'Withdrawing…')}
    ${renderActionOutcome(previewAction, renderPreview, 'Finding the documents…')}`);
}
