// The time range and the filters of the whole page.

import { byId, el, fill, value } from './dom.js';
import { bound, day, dayAfter, span } from './format.js';
import * as view from './view.js';

const PRESETS = {
  '15m': '15 min',
  '1h': 'Hour',
  'latest-day': 'Latest day',
  'yesterday': 'Yesterday',
  '7d': '7 days',
  'this-month': 'This month',
  'last-month': 'Last month',
  'all': 'All time',
};

const [firstDay, lastDay] = [byId('first-day'), byId('last-day')];

/** The days that were last drawn. A field that has the focus is written only when they change, so that no drawing disturbs the typing. */
const drawn = new Map();

function showDay(field, text) {
  if (field.value !== text && (drawn.get(field) !== text || field !== document.activeElement)) field.value = text;
  drawn.set(field, text);
}

/** A range that is no whole days comes from a bar that has been opened. */
function zoom({ from, to }) {
  const isZoomed = !view.option('range') && from != null && to != null && [from, to].some((end) => bound(end) !== day(end));
  const wholeDays = () => ({ range: { from: day(from), to: dayAfter(day(to - 1)) } });
  return isZoomed && el('a', { class: 'filter', ...view.link(wholeDays()), title: 'Show the whole day' }, `${span({ from, to })} ×`);
}

export function drawToolbar({ from, to }) {
  const chosen = view.option('range');
  fill(byId('presets'), Object.entries(PRESETS).map(([range, label]) =>
    el('a', { ...view.link({ range: { range } }), 'aria-current': range === chosen }, label)));
  fill(byId('zoom'), zoom({ from, to }));
  fill(byId('filters'), view.filters().map((filter) =>
    el('a', { class: 'filter', ...view.link({ withoutFilter: filter.text }), title: 'Remove this filter' }, `${filter.field} is `, value(filter.value), ' ×')));
  showDay(firstDay, from == null ? '' : day(from));
  showDay(lastDay, to == null ? '' : day(to - 1));
}

// A date that is being typed passes through early years, and through days before the other end.
function chooseDays(event) {
  if (event.target.value && event.target.value < '1970') return;
  const isReversed = firstDay.value && lastDay.value && firstDay.value > lastDay.value;
  const [first, last] = isReversed ? [event.target.value, event.target.value] : [firstDay.value, lastDay.value];
  view.choose({ range: first || last ? { from: first, to: last && dayAfter(last) } : { range: 'all' } });
}

firstDay.addEventListener('change', chooseDays);
lastDay.addEventListener('change', chooseDays);
