// One card for each count: its chart, its table, and the window that has been chosen in the chart.

import { barChart, MOST_LAYERS, overTime, reading } from './chart.js';
import { sortColumnOf } from './columns.js';
import { controls } from './controls.js';
import { byId, el, fill, placeholder, soft } from './dom.js';
import { bound, joined, span, staleness } from './format.js';
import { linesPanel } from './lines.js';
import { changeTable, countTable, ignoredFilters, leaderTable, nameOf } from './rows.js';
import { billingTables, billingTags } from './statements.js';
import { toneOf } from './tones.js';
import * as view from './view.js';

const MOST_ROWS = 500;

let cards = { shape: '', draws: [] };

/** A card that is being read for a new view keeps its last numbers, greyed out, so that nothing moves under the pointer. */
export function withEarlierNumbers(count, earlierCounts) {
  const earlier = earlierCounts.find(({ name, top }) => name === count.name && top);
  return earlier && !count.top && !count.error ? { ...earlier, question: count.question, isOfEarlierView: true } : count;
}

export function drawCounts(counts) {
  const shape = JSON.stringify(counts.map((count) => [count.name, count.window]));
  if (shape !== cards.shape) {
    byId('counts').replaceChildren(...(counts.length ? [] : [soft('This pipeline has no counts. Add one under counts: in its file.')]));
    cards = { shape, draws: counts.map(addCard) };
  }
  counts.forEach((count, i) => cards.draws[i](count));
}

/** One bar says nothing of a trend, so its rows are shown as a ranking. It still needs a chart if it can be opened. */
const hasChart = ({ trend }) => Boolean(trend) && (trend.windows.length > 1 || trend.divisible.includes(true));

/** Ratios and distinct values of several keys do not add up, so they are not stacked. */
const isStacked = (count) => hasChart(count) && count.by.length > 0 && ['lines', 'sum'].includes(sortColumnOf(count).kind);

export const keysOfChart = (count) => (isStacked(count) ? count.top.slice(0, MOST_LAYERS).map(({ key }) => key) : []);

function addCard({ name, window }) {
  const [head, asked, chart, chosen, rows, lines, foot, billing] = ['heading', 'asked', '', '', 'scroll', '', 'foot', 'billing'].map((className) => el('div', className));
  const card = el('section', { id: `count-${name}`, class: window && 'wide' }, head, chart, chosen, asked, rows, lines, foot, billing);
  byId('counts').append(card);
  const drawChart = window ? barChart(chart, `The trend of ${name}`) : () => {};
  const drawControls = controls(name, asked, foot);
  const drawLines = linesPanel(lines);
  return (count) => {
    card.ariaBusy = Boolean(count.isOfEarlierView);
    fill(head, el('h2', '', name, ' ', el('small', '', caption(count))), remarks(count));
    drawChart(hasChart(count) && chartOf(count));
    fill(chosen, count.chosen && chosenWindow(count));
    fill(rows, placeholder(count) || (count.keys > 0 ? countTable(count, hasChart(count) ? keysOfChart(count).length : null) : soft(whyEmpty(count.question))));
    if (!count.isOfEarlierView) drawLines(count);
    drawControls(count);
    fill(billing, billingTables(count));
  };
}

const whyEmpty = ({ search, having }) => (search || having.length > 0 ? 'No row of this view fits.' : 'Nothing has been counted for this view.');

/** Whole windows are added up, so the span may be longer than the page's range. */
const caption = (count) => joined(
  count.window ? count.span && `${span(count.span)}, in windows of ${count.window}` : 'all time, as it has no windows',
  staleness(count));

const choiceOfBar = ({ name, trend }, i) => ({ options: { [`window.${name}`]: `${bound(trend.windows[i])}/${bound(trend.ends[i])}` } });

function remarks(count) {
  return [
    count.isOfEarlierView && el('span', 'tag', 'Reading…'),
    ignoredFilters(count.fields),
    count.question.per && count.top?.length === MOST_ROWS && count.keys > MOST_ROWS && el('span', 'tag warning', `only the first ${MOST_ROWS} rows are shown; the download has all`),
    count.total?.partial && el('span', 'tag warning', `partial: it has missed lines, which recount --count ${count.name} fills in`),
    billingTags(count),
    !hasChart(count) && count.trend?.windows.length === 1 && !count.chosen && el('a', { class: 'compare', ...view.link(choiceOfBar(count, 0)) }, 'Compare with the window before'),
  ];
}

function chartOf(count) {
  const { totals, series } = count.trend;
  const { label, textOfAmount } = sortColumnOf(count);
  const toneAt = (row) => (isStacked(count) ? toneOf(count.top[row].key) : 'none');
  return {
    ...overTime(count.trend, (i) => view.choose(choiceOfBar(count, i))),
    totals,
    layers: isStacked(count) ? series.map((amounts, row) => ({ tone: toneAt(row), amounts })) : [{ tone: 'link', amounts: totals }],
    readings: (i) => [
      reading('none', `${label} in all`, textOfAmount(totals[i])),
      count.by.length > 0 && series.map((amounts, row) => reading(toneAt(row), nameOf(count.top[row]), textOfAmount(amounts[i]))),
    ],
  };
}

const chosenWindow = (count) => el('div', 'chosen',
  el('div', 'heading', el('h3', '', span(count.chosen.span)), el('a', view.link({ options: { [`window.${count.name}`]: '' } }), 'Close')),
  placeholder(count.chosen) || el('div', 'halves',
    el('div', 'scroll', el('h4', '', 'Leading keys'), leaderTable(count)),
    el('div', 'scroll', el('h4', '', 'Changed most from the span before'), changeTable(count))));
