// The template library. It inserts every value as text or as an attribute value, never as markup.
import { nothing } from '../lit-html/lit-html.js';

export { html, nothing, render, svg } from '../lit-html/lit-html.js';
export { keyed } from '../lit-html/directives/keyed.js';
export { repeat } from '../lit-html/directives/repeat.js';

/** Returns `createContent(condition)` if `condition` is truthy, and otherwise no content. */
export const renderIf = (condition, createContent) => condition ? createContent(condition) : nothing;

/** Puts `separator` between the rendered `items`. */
export const joinItems = (items, separator = ', ') => items.map((item, index) => [index > 0 ? separator : '', item]);
