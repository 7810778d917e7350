// Converts numbers, dates and the API's codes to text.

export const WORD_CLASS_NAMES = { NOUN: 'noun', VERB: 'verb', ADJ: 'adjective', ADV: 'adverb', PROPN: 'proper noun' };

const numberFormat = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const rateFormat = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
const timeFormat = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const timestampFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
const dayFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const monthFormat = new Intl.DateTimeFormat('en-GB', { month: 'short', year: 'numeric', timeZone: 'UTC' });

export const formatNumber = value => numberFormat.format(value);

/** Rounds to two significant digits. */
export const formatRate = value => rateFormat.format(value);

export const formatPercent = share => `${Math.round(100 * share)}%`;

export const formatCount = (count, singular, plural = `${singular}s`) => `${formatNumber(count)} ${count === 1 ? singular : plural}`;

export const formatWordClass = pos => WORD_CLASS_NAMES[pos] ?? '';

export const formatTime = instant => timeFormat.format(new Date(instant));

export const formatTimestamp = instant => timestampFormat.format(new Date(instant));

export const formatDate = isoDate => dayFormat.format(new Date(isoDate));

/** Names the DAY, WEEK, MONTH or YEAR that starts on `isoDate`. */
export function formatPeriod(isoDate, interval) {
  if (interval === 'YEAR') return isoDate.slice(0, 4);
  return interval === 'MONTH' ? monthFormat.format(new Date(isoDate)) : formatDate(isoDate);
}

/** Replaces the word class codes, ISO timestamps and ASCII arrows in a message of the service. */
export const formatMessage = message => message
  .replace(/\((NOUN|VERB|ADJ|ADV|PROPN)\)/g, (_, pos) => `(${formatWordClass(pos)})`)
  .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, instant => Date.parse(instant) ? formatTimestamp(instant) : instant)
  .replaceAll(' <-> ', ' ↔ ')
  .replaceAll(' -> ', ' → ');

/** Formats a message of the service with a capital and a final period. */
export const formatSentence = message => formatMessage(message)
  .replace(/^\p{Ll}(?=\p{L}*[ ,:;](?!\())/u, letter => letter.toUpperCase())
  .replace(/(?<![.?!])$/, '.');
