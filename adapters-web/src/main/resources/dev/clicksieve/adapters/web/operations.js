// How the job itself is doing: its notices, ledger, joins, batches, sources, lists, rejected lines and recounts.

import { barChart, reading } from './chart.js';
import { aged, secondsOf, timeOfNumbers } from './clock.js';
import { bar, byId, el, fill, hasSelection, soft, value } from './dom.js';
import { age, joined, number, percent, span, sum, time } from './format.js';

const drawBatches = barChart(byId('batches'), 'The time that each recent batch took');

const pair = (name, text) => el('div', 'pair', el('span', '', name), el('small', '', text));

export function drawOperations({ status, conditions, batches, rejects }) {
  const totals = { read: status.read, counted: status.counted, skipped: status.skipped, blocked: sum(status.blocked), rejected: sum(status.rejected), ...((status.joins || status.waiting > 0) && { waiting: status.waiting }) };
  fill(byId('totals'), Object.entries(totals).map(([name, lines]) => el('div', '', el('dt', '', name), el('dd', '', number(lines)))));
  fill(byId('notices'), status.notices.length > 0 && notices(status.notices));
  fill(byId('ledger'), ledger(status, conditions));
  drawJoins(Object.entries(status.joins ?? {}));
  fill(byId('batch-note'), status.crowded_by ? `kept small by ${status.crowded_by}` : batches.length ? 'the latest, in milliseconds of work' : 'none yet');
  drawBatches(chartOf(batches));
  fill(byId('references'), sources(status), references(status));
  drawRejects(rejects);
  byId('recounts').hidden = status.recounts.length === 0;
  fill(byId('recounts'), el('h2', '', 'Recounts'), el('div', { class: 'list', tabindex: 0 }, status.recounts.toReversed().map(recount)));
}

const notices = (all) => el('section', 'notices',
  el('h2', '', 'Notices ', el('small', '', aged(0) > 4 && `as of ${time(timeOfNumbers())}, so they may have ended`)),
  el('ul', '', all.map((notice) => el('li', '', value(notice)))));

function ledger(status, conditions) {
  if (status.read === 0) return soft('Each line will be accounted for here.');
  const step = (label, lines, tone) => bar(label, number(lines), lines / status.read, tone, percent(lines / status.read));
  const each = (byName, words, tone) => Object.entries(byName).map(([name, lines]) => step(`${words} ${name}`, lines, tone));
  const textOf = (field) => conditions.filter((only) => only.field === field).map((only) => only.text).join(' and ');
  const unexplained = status.skipped - sum(status.skipped_by);
  const apart = [
    ...each(status.observed, 'would be blocked by', 'c3'),
    ...each(status.expired, 'too old for', 'c3'),
    ...each(status.unsummed, 'unsummed in', 'c3'),
  ];
  return [
    step('read', status.read, 'rest'),
    each(status.rejected, '− rejected as', 'rejected'),
    Object.entries(status.skipped_by).map(([field, lines]) => step(['− skipped by only: ', value(textOf(field))], lines, 'rest')),
    unexplained > 0 && step('− skipped by earlier conditions', unexplained, 'rest'),
    each(status.blocked, '− blocked by', 'blocked'),
    status.waiting > 0 && step('− waiting for a partner', status.waiting, 'rest'),
    step('= counted', status.counted, 'counted'),
    apart.length > 0 && el('div', 'apart', apart),
  ];
}

function drawJoins(joins) {
  byId('joins').hidden = joins.length === 0;
  fill(byId('joins'), el('h2', '', 'Joins'), joins.map(([name, it]) => {
    const all = Math.max(1, it.matched + it.unmatched + it.waiting);
    const step = (kind, tone) => bar(kind, number(it[kind]), it[kind] / all, tone, percent(it[kind] / all));
    return [pair(name, it.waiting > 0 ? `the oldest has waited ${age(aged(it.oldest_wait_seconds))}` : 'no line waits'), step('matched', 'counted'), step('unmatched', 'blocked'), step('waiting', 'rest')];
  }));
}

const chartOf = (batches) => ({
  starts: batches.map((batch) => secondsOf(batch.committed)),
  totals: batches.map((batch) => batch.sieving_ms + batch.committing_ms),
  layers: [['c0', 'sieving_ms'], ['c1', 'committing_ms']].map(([tone, step]) => ({ tone, amounts: batches.map((batch) => batch[step]) })),
  label: (i) => time(batches[i].committed).slice(11),
  title: (i) => `${number(batches[i].lines)} lines at ${time(batches[i].committed)}`,
  readings: (i) => [['none', 'waiting'], ['c0', 'sieving'], ['c1', 'committing']].map(([tone, step]) => reading(tone, step, `${number(batches[i][`${step}_ms`])} ms`)),
});

const sources = (status) => status.sources && [
  el('h3', '', 'Sources'),
  Object.entries(status.sources).map(([name, it]) => [pair(name, `${number(it.backlog_bytes)} bytes behind`), it.trouble && el('p', 'trouble', it.trouble)]),
];

function references(status) {
  const each = (byName, one, many) => Object.entries(byName).map(([name, it]) => [
    pair(name, `${number(it.size)} ${it.size === 1 ? one : many} · changed ${age(aged(it.age_seconds))} ago`),
    it.trouble && el('p', 'trouble', `The last good version is in force: ${it.trouble}`),
  ]);
  const all = [...each(status.lists, 'entry', 'entries'), ...each(status.tables, 'row', 'rows')];
  return all.length > 0 && [el('h3', '', 'Lists and tables'), all];
}

function drawRejects(rejects) {
  const list = byId('rejects');
  const isInUse = list.querySelector('.entry') && (list.matches(':hover, :focus-visible, :has(:focus-visible)') || hasSelection(list));
  fill(byId('rejects-note'), isInUse && 'held still while you use it');
  if (isInUse) return;
  fill(list, rejects.length === 0 ? soft('No line has been rejected.') : rejects.map((reject) => el('div', 'entry reject',
    pair(reject.reason, [value(reject.origin), reject.line ? `, line ${number(reject.line)}` : `, offset ${reject.offset}`]),
    el('code', '', value(reject.text)),
    el('div', 'pair', el('small', '', value(reject.detail)), el('button', 'quiet', 'Explain')))));
}

/** Ratios are left out, as they follow from the other numbers. */
function changesOf({ before, after }) {
  const flat = ({ measures, ...own }) => ({ ...own, ...measures });
  return Object.entries(flat(after))
    .filter(([name, amount]) => amount !== flat(before)[name] && (typeof amount === 'string' || Number.isInteger(amount)))
    .map(([name, amount]) => `${name} ${flat(before)[name]} → ${amount}`)
    .join(', ') || 'the totals are the same';
}

const recount = (it) => el('div', 'entry',
  pair(span({ from: it.from && Date.parse(it.from) / 1000, to: it.to && Date.parse(it.to) / 1000 }), joined(`changed rows: ${number(it.changed_rows)}`, time(it.at))),
  it.totals.map((totals) => el('small', '', `${totals.count}: ${changesOf(totals)}`)));
