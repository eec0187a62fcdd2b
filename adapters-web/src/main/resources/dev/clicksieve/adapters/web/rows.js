// The rows of a count as tables. Every key is a link that filters the page.

import { columnsOf, sortColumnOf } from './columns.js';
import { el, soft, swatch, value } from './dom.js';
import { measure } from './format.js';
import { linkToLines } from './lines.js';
import { toneOf } from './tones.js';
import * as view from './view.js';

/** On a phone, a table with more columns than this, or with over two numbers, has its numbers below their key. */
const MOST_ON_A_PHONE = 3;

export const nameOf = (row) => Object.values(row.key).flatMap((text, i) => [i > 0 && ' · ', value(text)]);

const cell = (column, row) => el('td', { 'class': 'amount', 'data-label': column.label }, column.textOf(row));

/** Returns a function that makes the bar behind a row of a ranking. Bars of negative amounts lie left of zero. */
export function ranking(amounts) {
  const [lowest, highest] = [Math.min, Math.max].map((end) => end(0, ...amounts.map(Number)));
  const percent = (amount) => `${(100 * amount / (highest - lowest || 1)).toFixed(1)}%`;
  return (amount, tone) => {
    const bar = el('i', `rank ${tone ?? 'rest'}`);
    bar.style.left = percent(Math.min(0, amount) - lowest);
    bar.style.width = percent(Math.abs(amount));
    return bar;
  };
}

/** A key that the server has cut short cannot serve as a filter. The mark stands before the first value. */
export function keyRow(row, mark, ...cells) {
  const keys = Object.entries(row.key).map(([field, text], i) => el('th', { scope: 'row' }, el('div', 'key',
    i === 0 && mark,
    row.cut ? value(text) : el('a', view.link({ key: { [field]: text } }), value(text)))));
  return el('tr', row.cut ? '' : view.onClick({ key: row.key }), keys, cells);
}

/** Names the page's filters that a card with these fields cannot apply. */
export function ignoredFilters(fields) {
  const lacks = (field) => !fields.some((other) => other.toLowerCase() === field.toLowerCase());
  const ignored = new Set(view.filters().map(({ field }) => field).filter(lacks));
  return ignored.size > 0 && el('span', 'tag', `not filtered by ${[...ignored].join(', ')}`);
}

export const table = (names, ...sections) => el('table', '', el('thead', '', el('tr', '', names)), sections);

export const heading = (name, className = '') => el('th', { scope: 'col', class: className }, name);

/** A click on the column that the rows are sorted by turns them around. */
function sortable(count, { sort, label, about, meaning }) {
  const order = sort === sortColumnOf(count).sort && (count.question.ascending ? 'ascending' : 'descending');
  const choice = { count: { name: count.name, sort, ascending: order === 'descending' ? 'true' : '' } };
  return el('th', { 'scope': 'col', 'class': 'amount', 'aria-sort': order, 'title': meaning },
    sort ? el('a', view.link(choice), label) : label, el('small', '', about));
}

/** `layers` says how many of the first rows a chart draws. Without a chart, the table is a ranking. */
export function countTable(count, layers) {
  const columns = columnsOf(count);
  const sorted = sortColumnOf(count);
  const barOf = ranking(count.top.map(sorted.read));
  const markOf = (row, i) => (layers == null ? barOf(sorted.read(row), toneOf(row.key)) : layers > 0 && swatch(i < layers ? toneOf(row.key) : 'none'));
  const cells = (row) => [columns.map((column) => cell(column, row)), el('td', 'to-lines', !row.cut && linkToLines(count, row))];
  const rows = table([count.by.map((field) => heading(field)), columns.map((column) => sortable(count, column)), el('td', '')],
    count.by.length > 0 && el('tbody', '', count.top.map((row, i) => keyRow(row, markOf(row, i), cells(row)))),
    el('tfoot', '', el('tr', '', count.by.length > 0 && el('th', { scope: 'row', colspan: count.by.length }, 'Total'), cells(count.total))));
  rows.classList.toggle('many', columns.length > 2 || count.by.length + columns.length > MOST_ON_A_PHONE);
  return rows;
}

export function leaderTable(count) {
  const column = sortColumnOf(count);
  if (count.chosen.top.length === 0) return soft('Nothing was counted then.');
  return table([count.fields.map((field) => heading(field)), heading(column.label, 'amount')],
    el('tbody', '', count.chosen.top.map((row) => keyRow(row, null, cell(column, row)))));
}

export function changeTable(count) {
  const column = sortColumnOf(count);
  const signed = (change) => (change.startsWith('-') ? '' : '+') + measure(column.kind === 'sum' ? change : Number(change), column.kind);
  if (count.chosen.changes.length === 0) return soft('Nothing has changed.');
  return table([count.fields.map((field) => heading(field)), ['before', 'chosen', 'change'].map((name) => heading(name, 'amount'))],
    el('tbody', '', count.chosen.changes.map(({ before, after, change }) =>
      keyRow(after, null, cell(column, before), cell(column, after), el('td', 'amount', el('b', '', signed(change)))))));
}
