// Loads, caches, reloads and retries all data that the page shows. A view declares a resource while it renders.
// A reload keeps the previous data on the page, so that the focus, the scroll position and open panels remain.
import { fetchJson, toQueryString } from './api.js';
import { addAfterRenderListener, requestRender } from './renderer.js';

/** A browser opens six connections to a server. The event stream and the status poll need the other two. */
const MAX_CONCURRENT_LOADS = 4;
const MAX_CACHED_RESOURCES = 200;
/** An automatic reload waits this many times the duration of the previous load, which bounds the server's load. */
const RELOAD_DELAY_FACTOR = 30;
const MAX_RELOAD_DELAY_MS = 60_000;

/** All resources by key, the least recently used first. */
const cache = new Map();
let visibleResources = new Set();
let declaredResources = new Set();

class Resource {
  data;
  error;
  needsLoad = true;
  isStale = false;
  earliestReloadTime = 0;
  controller = null;

  get isLoading() {
    return this.needsLoad || this.controller !== null;
  }

  reload() {
    this.cancelLoad();
    this.needsLoad = true;
    requestRender();
  }

  cancelLoad() {
    this.controller?.abort();
    this.controller = null;
  }

  async startLoad() {
    const { signal } = this.controller = new AbortController();
    const startTime = performance.now();
    this.needsLoad = this.isStale = false;
    const outcome = await this.load(signal).then(data => ({ data, error: undefined }), error => ({ error }));
    if (signal.aborted) return;
    const endTime = performance.now();
    this.earliestReloadTime = endTime + Math.min(MAX_RELOAD_DELAY_MS, RELOAD_DELAY_FACTOR * (endTime - startTime));
    Object.assign(this, outcome, { controller: null });
    requestRender();
  }
}

/**
 * Returns the resource `key`, with its `data`, `error` and `isLoading`, and loads it with `load(signal)` if needed.
 * It is loaded again when `version` changes and, if `isLive`, when the lexicon changes. If `isPolled`, it is loaded again with each status poll.
 */
export function useResource(key, load, { version, isLive = true, isPolled = false } = {}) {
  const resource = cache.get(key) ?? new Resource();
  cache.delete(key);
  cache.set(key, resource);
  if (resource.version !== version) {
    resource.cancelLoad();
    resource.needsLoad = true;
  }
  declaredResources.add(resource);
  return Object.assign(resource, { load, version, isLive, isPolled });
}

/** Returns the resource of a GET request. When the option `limit` grows, the previous data stays while more loads. */
export function useQuery(path, params = {}, { limit, ...options } = {}) {
  const load = signal => fetchJson(path, { limit, ...params }, { signal });
  return useResource(path + toQueryString(params), load, { version: limit, ...options });
}

export const isAnyResourceLoading = () => [...declaredResources, ...visibleResources].some(resource => resource.isLoading);

/** Loads the visible resources again now, and the others when they are next shown. */
export function reloadResources() {
  cache.forEach(resource => resource.reload());
}

/** Records that the lexicon has changed. A visible resource that is not live stays as it is. */
export function markResourcesStale() {
  cache.forEach(resource => { resource.isStale = true; });
}

/** Reloads the visible resources that are polled, that are live and stale, or that failed for a transient cause. */
export function updateResources() {
  for (const resource of visibleResources) {
    const isDue = resource.isLive && resource.isStale && performance.now() >= resource.earliestReloadTime;
    if (!resource.isLoading && (resource.isPolled || isDue || resource.error?.isTransient)) resource.reload();
  }
}

function releaseResource(resource) {
  resource.needsLoad = resource.isLoading || resource.error !== undefined;
  resource.error = undefined;
  resource.cancelLoad();
}

addAfterRenderListener(() => {
  visibleResources.difference(declaredResources).forEach(releaseResource);
  declaredResources.difference(visibleResources).forEach(resource => { resource.needsLoad ||= resource.isStale; });
  visibleResources = declaredResources;
  declaredResources = new Set();

  const resources = [...visibleResources];
  const freeSlotCount = MAX_CONCURRENT_LOADS - resources.filter(resource => resource.controller).length;
  resources.filter(resource => resource.needsLoad).slice(0, freeSlotCount).forEach(resource => resource.startLoad());

  for (const [key, resource] of cache) {
    if (cache.size <= MAX_CACHED_RESOURCES || visibleResources.has(resource)) break;
    cache.delete(key);
  }
});
