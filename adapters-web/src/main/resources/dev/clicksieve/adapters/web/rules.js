// What the blacklists and limits have done: the filtered lines, the budgets, the bans and the events.

import { barChart, overTime, reading, TONES } from './chart.js';
import { bar, byId, el, fill, placeholder, soft, value } from './dom.js';
import { joined, number, percent, span, staleness, sum, time } from './format.js';
import { heading, keyRow, nameOf, table } from './rows.js';
import * as view from './view.js';

const drawChart = barChart(byId('blocked-chart'), 'The filtered lines over time');

const more = (shown, all) => all > shown && soft(`and ${number(all - shown)} more`);

export function drawRules({ blocked, budgets, bans, events, range }) {
  const parts = { blocked, events, budgets: Object.keys(budgets).length, bans: Object.keys(bans).length };
  Object.entries(parts).forEach(([id, part]) => { byId(id).hidden = !part; });
  if (blocked) drawBlocked(blocked, range);
  fill(byId('budgets'), el('h2', '', 'Budgets'), el('div', { class: 'list', tabindex: 0 }, Object.entries(budgets).map(budget)));
  fill(byId('ban-list'), Object.entries(bans).map(bansOfLimit));
  fill(byId('events'), events && [el('h2', '', 'Events ', el('small', '', joined(span(range), staleness(events)))), eventList(events)]);
  if (document.activeElement !== byId('ban')) byId('ban').value = view.option('ban');
}

function drawBlocked(blocked, range) {
  const [wanted, others] = [true, false].map((isRule) => view.filters().filter(({ field }) => (field === '_rule') === isRule));
  const rules = Object.entries(blocked.rules ?? {})
    .filter(([rule]) => wanted.length === 0 || wanted.some((filter) => filter.value === rule))
    .sort(([, some], [, other]) => sum(other) - sum(some));
  const totals = rules.length ? blocked.windows.map((start, i) => sum(rules.map(([, lines]) => lines[i]))) : [];
  const toneOf = (i) => TONES[i] ?? 'rest';
  fill(byId('blocked-note'), joined(`lines blocked, ${span(range)}`, others.length > 0 && 'only a filter on _rule applies here', staleness(blocked)));
  drawChart(rules.length ? {
    ...overTime(blocked),
    totals,
    layers: rules.slice(0, TONES.length - 1).map(([, lines]) => lines),
    readings: (i) => [reading('none', 'lines in all', number(totals[i])), rules.map(([rule, lines], nth) => reading(toneOf(nth), rule, number(lines[i])))],
  } : null);
  const amounts = (lines) => [number(lines), percent(lines / sum(totals))].map((text) => el('td', 'amount', text));
  fill(byId('blocked-rules'), placeholder(blocked) || (rules.length === 0 ? soft('No line has been blocked in this view.') : table(
    [heading('rule'), heading('lines', 'amount'), heading('share', 'amount')],
    el('tbody', '', rules.map(([rule, lines], i) => keyRow({ key: { _rule: rule } }, toneOf(i), amounts(sum(lines))))))));
}

function budget([name, it]) {
  const use = ({ key, span: window, spent, max }) => {
    const share = max == null ? 0 : Number(spent) / Number(max) || Number(Number(max) === 0);
    const label = el('a', view.link({ key }), nameOf({ key }));
    return bar(label, max == null ? `${spent}, no maximum` : `${spent} of ${max}`, share, share >= 0.95 ? 'blocked' : 'c0', span(window));
  };
  return [
    el('h3', '', name, ' ', el('small', '', joined(`sum of ${it.sum}`, it.observes && 'only observes', staleness(it)))),
    placeholder(it) || [
      it.uses.map(use),
      more(it.uses.length, it.count),
      it.unlisted_windows.map((start) => soft(`The window from ${time(start)} has too many keys to list. Events has the budgets that ran out.`)),
      it.count + it.unlisted_windows.length === 0 && soft('No spending is recorded for this view.'),
    ],
  ];
}

function bansOfLimit([name, it]) {
  const ban = (one) => el('div', one.ended ? 'entry ban ended' : 'entry ban',
    el('div', 'pair', el('b', '', value(one.value)), el('span', one.ended ? 'tag' : 'tag warning', one.ended ? 'ended' : 'in force')),
    el('small', '', `${it.field} banned from `, el('time', '', time(one.from)), ' until ', el('time', '', time(one.until))));
  return [
    el('h3', '', name, ' ', el('small', '', joined(`for ${it.cause}`, it.count > 0 && `${number(it.in_force)} in force`, staleness(it)))),
    placeholder(it) || [
      it.latest.map(ban),
      more(it.latest.length, it.count),
      it.count === 0 && soft(view.option('ban') ? 'No ban has such a value.' : 'Nobody has been banned.'),
    ],
  ];
}

const HAPPENINGS = { ban: ' was banned', budget: ' ran out of budget', 'budget-warning': ' is near its budget' };

function eventList(events) {
  const entry = (event) => el('div', 'entry',
    el('div', 'pair', el('span', '', el('b', '', value(event.key)), HAPPENINGS[event.type]), el('small', '', time(event.time))),
    el('small', '', joined(event.rule, event.until && `until ${time(event.until)}`, event.max && `at a maximum of ${event.max}`)));
  return el('div', { class: 'list', tabindex: 0 }, placeholder(events) || [
    events.latest.map(entry),
    more(events.latest.length, events.count),
    events.count === 0 && soft('No ban has started, and no budget has run out.'),
  ]);
}

let typing;
byId('ban').addEventListener('input', () => {
  clearTimeout(typing);
  typing = setTimeout(() => view.choose({ options: { ban: byId('ban').value } }, { replace: true }), 200);
});
