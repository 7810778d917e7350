// The page layout. Every state change renders it again, and lit-html updates only the nodes that differ.
import { renderResource } from './components/panels.js';
import { renderSearchBox } from './components/search.js';
import { fetchJson } from './core/api.js';
import { connection, startConnection } from './core/connection.js';
import { formatTime } from './core/format.js';
import { html, keyed, nothing } from './core/lit.js';
import { startRendering } from './core/renderer.js';
import { useResource } from './core/resources.js';
import { createUrl, getParams } from './core/router.js';
import { renderWordView } from './views/word.js';

/** The titles of the views, by the value of the URL parameter `view`. */
const VIEW_TITLES = { word: 'Words', compare: 'Compare', concordance: 'Concordance', trends: 'Trends', review: 'Review', maintain: 'Maintain' };

let hasFailedImport = false;

/** A browser does not repeat a failed import, so a retry reloads the page. The status request fails during an outage. */
async function importView(name) {
  if (hasFailedImport) await fetchJson('status').then(() => location.reload());
  return import(`./views/${name}.js`).catch(async () => {
    hasFailedImport = true;
    await fetchJson('status');
    throw new Error('This view could not be loaded.');
  });
}

/** An entry does not wait for the modules of the other views, which export their render function as the default. */
function renderView(name, params) {
  if (name === 'word' && params.word) return renderWordView(params);
  const moduleName = name === 'word' ? 'home' : name;
  return renderResource(useResource(`view ${moduleName}`, () => importView(moduleName), { isLive: false }), module => module.default(params));
}

function renderConnectionWarning() {
  const { state, updatedAt } = connection;
  if (state !== 'offline' && state !== 'starting') return nothing;
  return html`<p>
    <b>${state === 'offline' ? 'The service does not answer.' : 'The service is starting.'}</b>
    ${updatedAt ? `This page is out of date since ${formatTime(updatedAt)}, and` : 'This page'} will update by itself.</p>`;
}

function renderApp() {
  const params = getParams();
  const viewName = Object.hasOwn(VIEW_TITLES, params.view) ? params.view : 'word';
  const isWordView = viewName === 'word';
  document.title = [params.word, !isWordView && VIEW_TITLES[viewName], 'lexstream'].filter(Boolean).join(' · ');
  const focusMain = event => {
    event.preventDefault();
    document.querySelector('main').focus();
  };
  return html`
    <a class="skip" href="#view" @click=${focusMain}>Skip to the content</a>
    <header class="masthead">
      <a class="brand" href="./"><img src="icon.svg" alt="" width="26" height="26">lexstream</a>
      ${renderSearchBox((isWordView && params.word) || '')}
      <nav aria-label="Views">${Object.entries(VIEW_TITLES).map(([name, title]) => html`
        <a href=${name === 'word' ? './' : createUrl({ view: name })} aria-current=${name === viewName ? 'page' : nothing}>${title}</a>`)}
      </nav>
    </header>
    <div id="connection" role="status" data-state=${connection.state}>${renderConnectionWarning()}</div>
    <main id="view" tabindex="-1">${keyed(isWordView ? params.word : viewName, renderView(viewName, params))}</main>`;
}

startRendering(renderApp);
startConnection();
