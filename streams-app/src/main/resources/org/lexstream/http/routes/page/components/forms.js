// Labeled form controls. Their values stay in the DOM, so a render does not disturb typing.
import { WORD_CLASS_NAMES } from '../core/format.js';
import { html, nothing, repeat } from '../core/lit.js';
import { createUrl, navigateTo } from '../core/router.js';

export const WORD_CLASS_OPTIONS = Object.entries(WORD_CLASS_NAMES);

export const renderField = (label, name, { value = '', type = 'text', isRequired = false, placeholder = nothing, list = nothing } = {}) => html`
  <label class="field">${label}
    <input name=${name} type=${type} .value=${value} ?required=${isRequired} placeholder=${placeholder} list=${list}
      autocomplete="off" autocapitalize="none" spellcheck="false">
  </label>`;

/** The fields `from` and `to`. They are text fields, because the API also accepts a month or a year. */
export const renderDateRangeFields = ({ from, to } = {}) => html`
  <div class="date-range">
    ${renderField('From', 'from', { value: from, placeholder: 'YYYY-MM-DD' })}
    ${renderField('To', 'to', { value: to, placeholder: 'or YYYY-MM' })}
  </div>`;

/** A choice among `options`, each a [value, text] pair. */
export const renderSelect = (label, name, options, selectedValue = options[0][0]) => html`
  <label class="field">${label}
    <select name=${name}>${repeat(options, ([value]) => value, ([value, text]) => html`
      <option value=${value} .selected=${value === selectedValue}>${text}</option>`)}
    </select>
  </label>`;

export const renderWordClassSelect = pos => renderSelect('Word class', 'pos', [['', 'any'], ...WORD_CLASS_OPTIONS], pos);

export const renderCheckbox = (label, name, isChecked = false) => html`
  <label class="checkbox"><input type="checkbox" name=${name} value="true" .checked=${isChecked}> ${label}</label>`;

/** A form that calls `submit(values)`. Text values are trimmed. */
export function renderForm(buttonText, submit, fields) {
  const handleSubmit = event => {
    event.preventDefault();
    const values = [...new FormData(event.target)].map(([name, value]) => [name, value instanceof File ? value : value.trim()]);
    submit(Object.fromEntries(values));
  };
  return html`<form class="fields" @submit=${handleSubmit}>${fields}<button class="primary">${buttonText}</button></form>`;
}

/** A form whose values become the URL parameters, with `fixedParams` and the result of `deriveParams(values)`. */
export function renderQueryForm(buttonText, fixedParams, fields, deriveParams = () => ({})) {
  const submit = values => navigateTo(createUrl({ ...fixedParams, ...values, ...deriveParams(values) }), { keepPosition: true });
  return renderForm(buttonText, submit, fields);
}

export const getAuthor = () => localStorage.getItem('author')?.trim() || 'web page';

export const renderAuthorField = () => html`
  <label class="field">Your name
    <input name="author" autocomplete="name" .value=${localStorage.getItem('author') ?? ''}
      @input=${event => localStorage.setItem('author', event.target.value)}>
  </label>`;

/** Whether `event` is a key press that a single-key shortcut may handle. */
export const isShortcutEvent = event =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.closest('input, select, textarea, dialog'));
