// Sections, expandable panels, and the loading and failure states of their content.
import { html, nothing, renderIf } from '../core/lit.js';
import { createUrl, getViewState, setViewState } from '../core/router.js';

export const renderNote = content => html`<p class="note">${content}</p>`;

export const renderSection = (id, title, content) => html`<section id=${id}><h2>${title}</h2>${content}</section>`;

/** Shows `error`, with a button that calls `retry` if that is given. */
export const renderError = (error, retry) => html`
  <p class="error" role="alert">${error.message} ${renderIf(retry, () => html`<button @click=${retry}>Try again</button>`)}</p>`;

function renderData(data, renderContent) {
  try {
    return renderContent(data);
  } catch (error) {
    console.error(error);
    return renderError(new Error('This part cannot be shown. Reload the page: the service may have been upgraded.'));
  }
}

/** Renders the data of `resource` with `renderContent`, or its progress or failure. No failure affects other content. */
export const renderResource = (resource, renderContent, loadingText = 'Loading…') => html`
  ${renderIf(resource.error, error => renderError(error, () => resource.reload()))}
  ${renderIf(resource.data === undefined && !resource.error, () => html`<p class="note loading">${loadingText}</p>`)}
  ${renderIf(resource.data !== undefined, () => renderData(resource.data, renderContent))}`;

/** Renders the progress, error or result of an Action in a live region. */
export const renderActionOutcome = (action, renderResult, progressText = 'Working…') => html`
  <div class="outcome" role="status">
    ${renderIf(action.isRunning, () => html`<p class="note loading">${progressText}</p>`)}
    ${renderIf(action.error, renderError)}
    ${renderIf(action.result, renderResult)}
  </div>`;

/** A panel whose content is rendered, and so loaded, only while it is open. `key` is unique in the view. */
export function renderDisclosure(key, summary, renderContent) {
  const isOpen = getViewState(key) === true;
  const storeState = event => event.target.open !== isOpen && event.target.isConnected && setViewState(key, event.target.open);
  return html`<details .open=${isOpen} @toggle=${storeState}><summary>${summary}</summary>${renderIf(isOpen, renderContent)}</details>`;
}

/** A button that toggles the boolean view state `key`. `label` is its accessible name, if `text` is too short for one. */
export function renderToggle(key, text, label = nothing) {
  const isOpen = getViewState(key) === true;
  return html`<button class="link" aria-expanded=${isOpen} aria-label=${label} @click=${() => setViewState(key, !isOpen)}>${text}</button>`;
}

/** Navigation among `tabs`, each a `{params, content, isCurrent}`. */
export const renderTabs = (label, tabs) => html`
  <nav class="tabs" aria-label=${label}>${tabs.map(({ params, content, isCurrent }) => html`
    <a href=${createUrl(params)} aria-current=${isCurrent ? 'page' : nothing}>${content}</a>`)}
  </nav>`;
