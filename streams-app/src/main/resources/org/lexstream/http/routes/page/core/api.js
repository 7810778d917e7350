// Calls the HTTP API. Every failure becomes an ApiError whose message can be shown to the user.
import { formatSentence } from './format.js';

/** The status of an ApiError when no complete response arrived. */
const NO_RESPONSE = 0;

/** These replace the service's messages, which name HTTP headers. */
const ACCESS_MESSAGES = {
  401: 'Nothing was changed: this service needs its token for changes.',
  403: 'This service does not allow that from this address. Whoever runs it can set the token or the host name that is needed.',
};

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether the same request may succeed later without any change. */
  get isTransient() {
    return [NO_RESPONSE, 502, 503, 504].includes(this.status);
  }
}

/** Returns a query string without the empty parameters, or '' if none remains. */
export function toQueryString(params) {
  const query = String(new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== '')));
  return query && `?${query}`;
}

/** Sends a request to `api/path`, and resolves to the JSON response. `options` are those of fetch. */
export async function fetchJson(path, params = {}, options = {}) {
  const response = await fetch(`api/${path}${toQueryString(params)}`, options).catch(() => {
    throw new ApiError(NO_RESPONSE, 'The service does not answer.');
  });
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.ok) throw new ApiError(NO_RESPONSE, 'The answer from the service was incomplete.');
  const message = body?.error ?? `the service could not answer (status ${response.status})`;
  throw new ApiError(response.status, ACCESS_MESSAGES[response.status] ?? formatSentence(message));
}

/** Resolves to one `{word, entries}` for each of `words`, with up to `limit` neighbors in an entry. */
export async function fetchEntriesOfWords(words, { pos, limit }, signal) {
  const { results } = await fetchJson('lookup', { pos, limit }, { method: 'POST', body: JSON.stringify({ words }), signal });
  return results;
}

/** Resolves to whether the user entered a token. Concurrent callers share the dialog. */
function requestToken() {
  const dialog = document.getElementById('token-dialog');
  const input = dialog.querySelector('input');
  if (!dialog.open) {
    dialog.returnValue = '';
    input.value = '';
    dialog.showModal();
  }
  return new Promise(resolve => dialog.addEventListener('close', () => {
    const isSubmitted = dialog.returnValue === 'submit';
    if (isSubmitted) sessionStorage.setItem('token', input.value.trim());
    resolve(isSubmitted);
  }, { once: true }));
}

/** Sends a write, and asks for the token after status 401. One without a `body` outlives the page. */
export async function sendWrite(method, path, params, body) {
  for (;;) {
    const token = sessionStorage.getItem('token');
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    try {
      return await fetchJson(path, params, { method, headers, body, keepalive: !body });
    } catch (error) {
      if (error.status !== 401 || !await requestToken()) throw error;
    }
  }
}
