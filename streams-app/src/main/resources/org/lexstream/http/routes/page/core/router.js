// Navigation without page loads. Each history entry stores its scroll position and its open panels.
import { toQueryString } from './api.js';
import { addAfterRenderListener, renderNow, requestRender } from './renderer.js';
import { isAnyResourceLoading, reloadResources } from './resources.js';

const SCROLL_SAVE_DELAY_MS = 200;

/** The position to restore while the content that it needs is still loading. */
let pendingScrollY = history.state?.scrollY ?? null;
let scrollSaveTimer;
const navigationListeners = [];

export const addNavigationListener = listener => navigationListeners.push(listener);

export const createUrl = params => toQueryString(params) || './';

/** Returns the non-blank URL parameters, with `pos` in upper case. */
export function getParams() {
  const params = Object.fromEntries([...new URLSearchParams(location.search)]
    .map(([name, value]) => [name, value.trim()])
    .filter(([, value]) => value));
  return params.pos ? { ...params, pos: params.pos.toUpperCase() } : params;
}

export const getViewState = key => history.state?.view?.[key];

/** Stores `value` in the current history entry, so that it survives updates, Back and a reload. */
export function setViewState(key, value) {
  history.replaceState({ ...history.state, view: { ...history.state?.view, [key]: value } }, '');
  requestRender();
}

function saveScrollPosition() {
  clearTimeout(scrollSaveTimer);
  if (pendingScrollY === null) history.replaceState({ ...history.state, scrollY }, '');
}

/** Shows `url`, or loads it again if it is the current one. `keepPosition` leaves the focus and the scroll position. */
export function navigateTo(url, { keepPosition = false } = {}) {
  saveScrollPosition();
  pendingScrollY = null;
  if (new URL(url, location).href === location.href) reloadResources();
  else history.pushState(keepPosition ? { scrollY } : null, '', url);
  navigationListeners.forEach(listener => listener());
  renderNow();
  if (!keepPosition) {
    scrollTo(0, 0);
    document.querySelector('main').focus({ preventScroll: true });
  }
}

history.scrollRestoration = 'manual';

addAfterRenderListener(() => {
  if (pendingScrollY === null) return;
  scrollTo(0, pendingScrollY);
  if (!isAnyResourceLoading()) pendingScrollY = null;
});

addEventListener('popstate', () => {
  clearTimeout(scrollSaveTimer);
  pendingScrollY = history.state?.scrollY ?? 0;
  navigationListeners.forEach(listener => listener());
  renderNow();
});

addEventListener('scroll', () => {
  clearTimeout(scrollSaveTimer);
  scrollSaveTimer = setTimeout(saveScrollPosition, SCROLL_SAVE_DELAY_MS);
});

for (const type of ['wheel', 'pointerdown', 'keydown']) {
  addEventListener(type, () => { pendingScrollY = null; }, { passive: true });
}

addEventListener('click', event => {
  const url = event.target.closest('a')?.getAttribute('href') ?? '';
  const hasModifier = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if ((url.startsWith('?') || url === './') && !hasModifier) {
    event.preventDefault();
    navigateTo(url);
  }
});
