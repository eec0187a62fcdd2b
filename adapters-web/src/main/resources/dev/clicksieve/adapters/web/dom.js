// Builds and updates elements. Text only ever goes in as text nodes, so no value can become markup.

import { number } from './format.js';

export const byId = (id) => document.getElementById(id);

/** The characters that steer the direction of text, and the controls that have no shape. */
const UNSEEN = /([\u202A-\u202E\u2066-\u2069]|[^\P{Cc}\t\n\r])/u;

/** Such a character stays in the text, for a copy, but stands in a box that shows its code and that it cannot reach out of. */
const nodesOfText = (text) => text.split(UNSEEN).map((part, i) => {
  if (i % 2 === 0) return part;
  const box = el('span', { 'class': 'unseen', 'data-code': `U+${part.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}` });
  box.append(part);
  return box;
});

const nodesOf = (children) => children.flat(Infinity)
  .flatMap((child) => (typeof child === 'string' ? nodesOfText(child) : child))
  .filter((child) => child != null && child !== false && child !== '');

/** The second argument is a class, or an object of attributes. One that is false or null is left out. */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? { class: attributes } : attributes)) {
    if (value != null && value !== false && value !== '') element.setAttribute(name, value);
  }
  element.append(...nodesOf(children));
  return element;
}

export function hasSelection(element) {
  const selection = getSelection();
  return !selection.isCollapsed && selection.containsNode(element, true);
}

/** Changes only what differs, so that the focus and the scroll position stay. Text that is selected is left alone. */
export function fill(parent, ...children) {
  if (!hasSelection(parent)) patchChildren(parent, el('div', '', children));
}

function patchChildren(parent, wanted) {
  const next = [...wanted.childNodes];
  [...parent.childNodes].slice(next.length).forEach((extra) => extra.remove());
  next.forEach((node, i) => {
    const present = parent.childNodes[i];
    if (!present) parent.append(node);
    else if (present.nodeName !== node.nodeName) present.replaceWith(node);
    else if (!present.isEqualNode(node)) patch(present, node);
  });
}

function patch(present, wanted) {
  if (present.nodeType === Node.TEXT_NODE) {
    present.data = wanted.data;
    return;
  }
  present.getAttributeNames().filter((name) => !wanted.hasAttribute(name)).forEach((name) => present.removeAttribute(name));
  for (const { name, value } of wanted.attributes) {
    // The page's content security policy forbids setting the style as an attribute.
    if (name === 'style') present.style.cssText = value;
    else present.setAttribute(name, value);
  }
  patchChildren(present, wanted);
}

/** A value from the log. It is a box of its own, so its direction cannot reorder its neighbours. */
export const value = (text) => (text === '' ? el('i', 'soft', '(empty)') : el('bdi', 'value', text));

export const soft = (...words) => el('p', 'empty', words);

export const more = (shown, all) => all > shown && soft(`and ${number(all - shown)} more`);

export const swatch = (tone) => el('i', `swatch ${tone}`);

function meter(share, tone) {
  const filled = el('i', tone);
  filled.style.width = `${Math.max(0, Math.min(100, 100 * share)).toFixed(1)}%`;
  return el('div', 'track', filled);
}

export const bar = (label, amount, share, tone, note) =>
  el('div', 'bar', el('span', '', label), el('small', '', note), el('b', '', amount), meter(share, tone));

/** What a part of the overview shows in place of its numbers, if it has none. */
export const placeholder = (part) => (part.error ? el('p', 'trouble', part.error) : part.age_seconds == null && soft('Reading…'));
