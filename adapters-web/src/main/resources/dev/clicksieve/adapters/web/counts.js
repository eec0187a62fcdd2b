// One card for each count: its chart, its table, and the window that has been chosen in the chart.

import { barChart, overTime, reading, TONES } from './chart.js';
import { byId, el, fill, placeholder, soft } from './dom.js';
import { joined, measure, number, span, staleness } from './format.js';
import { changeTable, countTable, leaderTable, nameOf, sortColumnOf } from './rows.js';
import { billingTables, billingTags } from './statements.js';
import * as view from './view.js';

const TOPS = ['3', '10', '100'];
const MOST_ROWS = 500;

let cards = { shape: '', draws: [] };

export function drawCounts(counts) {
  const shape = JSON.stringify(counts.map((count) => [count.name, count.window]));
  if (shape !== cards.shape) {
    byId('counts').replaceChildren(...(counts.length ? [] : [soft('This pipeline has no counts. Add one under counts: in its file.')]));
    cards = { shape, draws: counts.map(addCard) };
  }
  counts.forEach((count, i) => cards.draws[i](count));
}

function addCard({ name, window }) {
  const [head, chart, chosen, rows, foot, billing] = ['heading', '', '', 'scroll', 'options', 'billing'].map((className) => el('div', className));
  byId('counts').append(el('section', { id: `count-${name}`, class: window && 'wide' }, head, chart, chosen, rows, foot, billing));
  const drawChart = window ? barChart(chart, `The trend of ${name}`) : () => {};
  return (count) => {
    fill(head, el('h2', '', name, ' ', el('small', '', caption(count))), remarks(count));
    drawChart(count.trend && chartOf(count));
    fill(chosen, count.chosen && chosenWindow(count));
    fill(rows, placeholder(count) || (count.keys > 0 ? countTable(count, (i) => isStacked(count) && (TONES[i] ?? 'rest')) : soft('Nothing has been counted for this view.')));
    fill(foot, options(count));
    fill(billing, billingTables(count));
  };
}

/** Whole windows are added up, so the span may be longer than the page's range. */
const caption = (count) => joined(
  count.window ? count.span && `${span(count.span)}, in windows of ${count.window}` : 'all time, as it has no windows',
  staleness(count));

function remarks(count) {
  const lacks = (field) => !count.by.some((other) => other.toLowerCase() === field.toLowerCase());
  const ignored = new Set(view.filters().map(({ field }) => field).filter(lacks));
  return [
    ignored.size > 0 && el('span', 'tag', `not filtered by ${[...ignored].join(', ')}`),
    count.top?.length === MOST_ROWS && count.keys > MOST_ROWS && el('span', 'tag warning', `only the first ${MOST_ROWS} rows are shown; the download has all`),
    count.total?.partial && el('span', 'tag warning', `partial: it has missed lines, which recount --count ${count.name} fills in`),
    billingTags(count),
  ];
}

/** Ratios and distinct values of several keys do not add up, so they are not stacked. */
const isStacked = (count) => Boolean(count.window) && count.by.length > 0 && ['lines', 'sum'].includes(sortColumnOf(count).kind);

function chartOf(count) {
  const { windows, ends, totals, series } = count.trend;
  const { label, kind } = sortColumnOf(count);
  const instant = (seconds) => new Date(seconds * 1000).toISOString().replace('.000', '');
  return {
    ...overTime(count.trend),
    totals,
    layers: isStacked(count) ? series : [totals],
    readings: (i) => [
      reading('none', `${label} in all`, measure(totals[i], kind)),
      count.by.length > 0 && series.map((amounts, row) => reading(isStacked(count) ? TONES[row] : 'none', nameOf(count.top[row]), measure(amounts[i], kind))),
    ],
    choose: (i) => view.choose({ options: { [`window.${count.name}`]: `${instant(windows[i])}/${instant(ends[i])}` } }),
  };
}

const chosenWindow = (count) => el('div', 'chosen',
  el('div', 'heading', el('h3', '', span(count.chosen.span)), el('a', view.link({ options: { [`window.${count.name}`]: '' } }), 'Close')),
  placeholder(count.chosen) || el('div', 'halves',
    el('div', 'scroll', el('h4', '', 'Leading keys'), leaderTable(count)),
    el('div', 'scroll', el('h4', '', 'Changed most from the span before'), changeTable(count))));

function options(count) {
  const { top, per, ...rest } = count.question;
  const choices = (option, chosen, labels) => el('span', 'choices', labels.map(([choice, label]) =>
    el('a', { ...view.link({ options: { [`${option}.${count.name}`]: choice } }), 'aria-current': choice === chosen }, label)));
  const download = view.encode(Object.entries({ ...rest, ...(per && { top, per }), format: 'csv' })
    .flatMap(([name, values]) => [values].flat().filter(Boolean).map((value) => [name, value])));
  return [
    count.by.length > 0 && [
      el('span', '', 'Top ', choices('top', top, TOPS.map((rows) => [rows, rows]))),
      count.by.length > 1 && choices('per', per, [['', 'overall'], ...count.by.map((field) => [field, `for each ${field}`])]),
      count.keys > 0 && el('span', '', `${number(count.top.length)} of ${number(count.keys)} ${count.keys === 1 ? 'row' : 'rows'}`),
    ],
    el('a', { class: 'download', href: `api/counts/${encodeURIComponent(count.name)}?${download}`, download: `${count.name}.csv` }, 'Download CSV'),
  ];
}
