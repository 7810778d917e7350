// The search box, an ARIA combobox. It keeps the searched text, so that a misspelling can be corrected.
import { fetchJson } from '../core/api.js';
import { formatNumber, formatWordClass } from '../core/format.js';
import { html, nothing } from '../core/lit.js';
import { requestRender } from '../core/renderer.js';
import { useResource } from '../core/resources.js';
import { createUrl, navigateTo } from '../core/router.js';
import { isShortcutEvent } from './forms.js';
import { getDisplayForm } from './text.js';

const MAX_SUGGESTIONS = 8;

/** The text whose suggestions are shown; '' while the list is closed. */
let prefix = '';
let activeIndex = -1;

const getInput = () => document.querySelector('#search input');

/** Resolves to the completions of `text` or, if there is none, to the entries that it may stand for. */
async function fetchSuggestions(text, signal) {
  const { entries } = await fetchJson('search', { prefix: text, limit: MAX_SUGGESTIONS }, { signal });
  if (entries.length) return entries;
  const answer = await fetchJson('entries', { word: text, limit: 1 }, { signal });
  const readings = answer.entries.map(entry => ({ ...entry, display: getDisplayForm(answer, entry.lemma, entry.pos) }));
  return [...readings, ...answer.suggestions].slice(0, MAX_SUGGESTIONS);
}

function setPrefix(text) {
  prefix = text.trim();
  activeIndex = -1;
  requestRender();
}

function openWord(word, pos) {
  setPrefix('');
  getInput().value = word;
  if (word) navigateTo(createUrl({ word, pos }));
}

function handleKey(event, suggestionCount) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && !prefix) {
    setPrefix(event.target.value);
  } else if (step) {
    event.preventDefault();
    const positionCount = suggestionCount + 1;
    activeIndex = (activeIndex + 1 + step + positionCount) % positionCount - 1;
    requestRender();
  } else if (event.key === 'Escape' && prefix) {
    event.preventDefault();
    setPrefix('');
  }
}

const renderSuggestion = ({ lemma, pos, display, frequency }, index) => html`
  <li id="suggestion-${index}" role="option" aria-selected=${index === activeIndex}
    @mousedown=${event => event.preventDefault()} @click=${() => openWord(lemma, pos)}>
    <span class="word">${display}</span> <span class="note"><i>${formatWordClass(pos)}</i> · ${formatNumber(frequency)}</span>
  </li>`;

export function renderSearchBox(currentWord) {
  const text = prefix;
  const resource = text && useResource('suggestions', signal => fetchSuggestions(text, signal), { version: text, isLive: false });
  const suggestions = (!resource.error && resource.data) || [];
  const activeSuggestion = suggestions[activeIndex];
  const handleSubmit = event => {
    event.preventDefault();
    openWord(activeSuggestion?.lemma ?? getInput().value.trim(), activeSuggestion?.pos);
  };
  return html`
    <form id="search" role="search" @submit=${handleSubmit}>
      <input name="word" type="search" placeholder="Look up a word" aria-label="Look up a word" aria-keyshortcuts="/" .value=${currentWord}
        autocomplete="off" autocapitalize="none" spellcheck="false" role="combobox" aria-autocomplete="list" aria-controls="suggestions"
        aria-expanded=${suggestions.length > 0} aria-activedescendant=${activeSuggestion ? `suggestion-${activeIndex}` : nothing}
        @input=${event => setPrefix(event.target.value)} @blur=${() => setPrefix('')} @keydown=${event => handleKey(event, suggestions.length)}>
      <ul id="suggestions" role="listbox" aria-label="Suggestions" ?hidden=${!suggestions.length}>${suggestions.map(renderSuggestion)}</ul>
    </form>`;
}

addEventListener('keydown', event => {
  if (event.key === '/' && isShortcutEvent(event)) {
    event.preventDefault();
    getInput().focus();
    getInput().select();
  }
});
