// The range, the filters and each card's options. They live in the URL, and every choice is a link.
//
// A range such as the latest day moves on with time. The URL then has the times that are on the screen, so that a copy of it shows
// the same tomorrow, and only this tab's history knows that the range moves.

import { bound } from './format.js';

const OF_THE_OVERVIEW = /^(range|from|to|where|ban|events|(sort|ascending|top|page|per|by|having|search|window)\..+)$/;
const OF_THE_LINES = /^(lines|measure)\..+$/;
const USUAL_RANGE = 'latest-day';

/** The moving range that was last drawn, and its times. */
let pinned = { range: null, times: [] };

/** The server takes a plus for itself, so a space must not become one. */
export const encode = (pairs) => pairs.map((pair) => pair.map(encodeURIComponent).join('=')).join('&');

/** The pairs of an object whose values are texts or lists of them. Empty values are left out. */
export const pairsOf = (options) => Object.entries(options).flatMap(([name, values]) => [values].flat().filter(Boolean).map((one) => [name, one]));

/** Mail programs and chats add parameters of their own to a link. */
const written = () => [...new URLSearchParams(location.search.replaceAll('+', '%2B'))].filter(([name]) => OF_THE_OVERVIEW.test(name) || OF_THE_LINES.test(name));

const withTimes = (all, times) => [...all.filter(([name]) => !['range', 'from', 'to'].includes(name)), ...times];

const pairs = () => (history.state?.range ? withTimes(written(), [['range', history.state.range]]) : written());

const valuesIn = (all, name) => all.filter(([other]) => other === name).map(([, text]) => text);

export const query = () => encode(pairs().filter(([name]) => OF_THE_OVERVIEW.test(name)));

export const options = (name) => valuesIn(pairs(), name);

export const option = (name) => options(name).at(-1) ?? '';

export function filterOf(text) {
  const equals = text.indexOf('=');
  return { field: text.slice(0, equals), value: text.slice(equals + 1), text };
}

export const filters = () => options('where').map(filterOf);

/** The present view with some options changed. A list sets several values, and an empty value removes the option. */
const withOptions = (changes) => [...pairs().filter(([name]) => !(name in changes)), ...pairsOf(changes)];

const cleared = (...prefixes) => Object.fromEntries(pairs().filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix))).map(([name]) => [name, '']));

/** A chosen window belongs to the range that it was chosen in. */
const withRange = (range) => withOptions({ ...cleared('window.', 'page.'), range: '', from: '', to: '', ...range });

const withFilters = (where) => withOptions({ ...cleared('page.'), where });

/** Adds a filter for each of these values. A second click on a value narrows its field to that value alone. */
function withKey(key) {
  const added = Object.entries(key).map((pair) => pair.join('='));
  const narrowed = filters().filter(({ text }) => added.includes(text)).map(({ field }) => field);
  return withFilters([...filters().filter(({ field }) => !narrowed.includes(field)).map(({ text }) => text), ...added]);
}

const withoutFilter = (filter) => withFilters(options('where').filter((text) => text !== filter));

/** Changes some options of one count, which takes it back to its first page. */
const withCount = ({ name, ...changes }) =>
  withOptions(Object.fromEntries(Object.entries({ page: '', ...changes }).map(([own, values]) => [`${own}.${name}`, values])));

const CHOICES = { options: withOptions, range: withRange, key: withKey, withoutFilter, count: withCount };

/** A choice is an object with one key of CHOICES, such as `{ key: { country: 'DE' } }`. */
function viewAfter(choice) {
  const [[kind, argument]] = Object.entries(choice);
  return CHOICES[kind](argument);
}

function movingRangeIn(all) {
  const range = valuesIn(all, 'range').at(-1) || USUAL_RANGE;
  return range === 'all' || all.some(([name, text]) => ['from', 'to'].includes(name) && text) ? null : range;
}

function urlOf(all, isPinned = true) {
  const range = movingRangeIn(all);
  return `?${encode(isPinned && range && range === pinned.range ? withTimes(all, pinned.times) : all)}`;
}

/** The attribute that makes a click on an element a choice. It applies to the view at the time of the click, which may not be drawn yet. */
export const onClick = (choice) => ({ 'data-choice': JSON.stringify(choice) });

/** The attributes of a link, which can also be copied or opened in another tab. That of a range is the way to share one that moves. */
export const link = (choice) => ({ href: urlOf(viewAfter(choice), !choice.range), ...onClick(choice) });

let onChange = () => {};

export function choose(choice, { replace = false } = {}) {
  const next = viewAfter(choice);
  history[replace ? 'replaceState' : 'pushState']({ range: movingRangeIn(next) }, '', urlOf(next));
  onChange();
}

/** Writes the times of a moving range into the URL. They are whole minutes, as a browser's history keeps each URL. */
export function pin({ from, to }) {
  if (!history.state?.range) return;
  pinned = { range: history.state.range, times: [['from', bound(Math.floor(from / 60) * 60)], ['to', bound(Math.ceil(to / 60) * 60)]] };
  const url = urlOf(pairs());
  if (url !== location.search) history.replaceState(history.state, '', url);
}

/** Makes the text of a field an option, a moment after the last key. */
export function followTyping(field, choiceOf) {
  let typing = null;
  field.addEventListener('input', () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = null;
      choose(choiceOf(field.value), { replace: true });
    }, 200);
  });
  return (text) => {
    if (typing === null && field.value !== text) field.value = text;
  };
}

/** Follows the page's own links without loading it again. A click beside the links of a row makes the row's choice. */
export function watch(listener) {
  // The token has become a cookie, and need not stay on the screen.
  choose({ options: {} }, { replace: true });
  onChange = listener;
  addEventListener('popstate', listener);
  document.addEventListener('click', (event) => {
    const target = event.target.closest('a, [data-choice]');
    const choice = (target?.matches('a') || getSelection().isCollapsed) && target?.dataset.choice;
    if (choice && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      choose(JSON.parse(choice));
    }
  });
}
