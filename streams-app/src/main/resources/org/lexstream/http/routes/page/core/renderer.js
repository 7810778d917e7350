// Renders the whole page from its state, and keeps the keyboard focus across renders.
import { render } from './lit.js';

const afterRenderListeners = [];
let createPage;
let isScheduled = false;

export const addAfterRenderListener = listener => afterRenderListeners.push(listener);

function listAncestors(element) {
  return element ? [element, ...listAncestors(element.parentElement)] : [];
}

/** A moved element loses the focus. If it was removed, the nearest remaining ancestor becomes the start for Tab. */
function restoreFocus(focusPath) {
  if (document.activeElement !== document.body) return;
  const target = focusPath.find(element => element.isConnected);
  if (!target || target === document.body) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

export function renderNow() {
  isScheduled = false;
  const focusPath = listAncestors(document.activeElement);
  render(createPage(), document.body);
  restoreFocus(focusPath);
  afterRenderListeners.forEach(listener => listener());
}

/** Schedules one render for all state changes of the current task. */
export function requestRender() {
  if (isScheduled) return;
  isScheduled = true;
  queueMicrotask(() => isScheduled && renderNow());
}

export function startRendering(createRootTemplate) {
  createPage = createRootTemplate;
  renderNow();
}
