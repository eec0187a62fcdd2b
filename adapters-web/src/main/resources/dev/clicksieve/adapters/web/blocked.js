// The lines that the blacklists, joins and limits have blocked, over time and by rule.

import { barChart, MOST_LAYERS, overTime, reading } from './chart.js';
import { byId, el, fill, placeholder, soft, swatch } from './dom.js';
import { joined, number, percent, span, staleness, sum } from './format.js';
import { heading, keyRow, ranking, table } from './rows.js';
import { toneOf } from './tones.js';
import * as view from './view.js';

const drawChart = barChart(byId('blocked-chart'), 'The filtered lines over time');

/** The rules that the view asks for, the busiest first. */
function rulesOf(blocked) {
  const wanted = view.filters().filter(({ field }) => field === '_rule');
  return Object.entries(blocked?.rules ?? {})
    .filter(([rule]) => wanted.length === 0 || wanted.some((filter) => filter.value === rule))
    .map(([rule, amounts]) => ({ rule, key: { _rule: rule }, amounts, lines: sum(amounts) }))
    .sort((some, other) => other.lines - some.lines);
}

export const keysOfBlocked = (blocked) => rulesOf(blocked).slice(0, MOST_LAYERS).map(({ key }) => key);

export function drawBlocked(blocked, range) {
  byId('blocked').hidden = !blocked;
  if (!blocked) return;
  const rules = rulesOf(blocked);
  const totals = rules.length ? blocked.windows.map((start, i) => sum(rules.map(({ amounts }) => amounts[i]))) : [];
  const hasChart = totals.length > 1;
  const toneAt = (nth) => (nth < MOST_LAYERS ? toneOf(rules[nth].key) : 'none');
  const hasOtherFilters = view.filters().some(({ field }) => field !== '_rule');
  fill(byId('blocked-note'), joined(`lines blocked, ${span(range)}`, hasOtherFilters && 'only a filter on _rule applies here', staleness(blocked)));
  drawChart(hasChart && {
    ...overTime(blocked),
    totals,
    layers: rules.slice(0, MOST_LAYERS).map(({ amounts }, nth) => ({ tone: toneAt(nth), amounts })),
    readings: (i) => [reading('none', 'lines in all', number(totals[i])), rules.map(({ rule, amounts }, nth) => reading(toneAt(nth), rule, number(amounts[i])))],
  });
  const barOf = ranking(rules.map(({ lines }) => lines));
  const row = (rule, nth) => keyRow(rule, hasChart ? swatch(toneAt(nth)) : barOf(rule.lines, toneOf(rule.key)),
    [number(rule.lines), percent(rule.lines / sum(totals))].map((text) => el('td', 'amount', text)));
  fill(byId('blocked-rules'), placeholder(blocked) || (rules.length === 0 ? soft('No line has been blocked in this view.') : table(
    [heading('rule'), heading('lines', 'amount'), heading('share', 'amount')], el('tbody', '', rules.map(row)))));
}
