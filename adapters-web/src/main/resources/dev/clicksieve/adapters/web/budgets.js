// What each key of a budget has spent, and whether its money will last at this pace.

import { now } from './clock.js';
import { bar, byId, el, fill, more, placeholder, soft } from './dom.js';
import { day, joined, number, span, staleness, time } from './format.js';
import { ignoredFilters, nameOf } from './rows.js';
import * as view from './view.js';

/** The last click that does not fit leaves a little over. */
const USED_UP = 0.995;

export function drawBudgets(budgets) {
  byId('budgets').hidden = Object.keys(budgets).length === 0;
  const hasMarks = Object.values(budgets).some(({ uses }) => uses?.some(({ pace }) => pace));
  fill(byId('budgets'), el('h2', '', 'Budgets ', hasMarks && el('small', '', 'the mark shows where an even pace would be by now')), Object.entries(budgets).map(budget));
}

const wholePercent = (share) => (share > 0 && share < 0.01 ? 'under 1%' : `${Math.round(100 * share)}%`);

/** The pace is the spend so far, spread evenly over the part of the window that has gone. */
function outlookOf({ spent, max, pace }) {
  if (max == null) return { share: 0, tone: 'rest', words: 'no maximum' };
  const share = Number(max) > 0 ? Number(spent) / Number(max) : 1;
  if (share >= USED_UP) return { share, tone: 'rejected', words: 'used up', isUsedUp: true };
  if (!pace) return { share, tone: share >= 0.8 ? 'blocked' : 'counted', words: `${wholePercent(share)} spent` };
  const { from, to, elapsed } = pace;
  if (share <= elapsed) return { share, tone: 'counted', words: `set to spend ${wholePercent(share / elapsed)}` };
  const end = from + (to - from) * elapsed / share;
  return { share, tone: 'blocked', words: `runs out at about ${time(end).slice(day(end) === day(now()) ? 11 : 0, 16)}`, runsOut: true };
}

/** A key that the server has cut short cannot serve as a filter. */
function tile(use) {
  const { share, tone, words } = outlookOf(use);
  const name = Object.keys(use.key).length > 0 ? nameOf(use) : 'all lines';
  const label = use.cut || Object.keys(use.key).length === 0 ? name : el('a', view.link({ key: use.key }), name);
  const whole = bar(label, use.max == null ? use.spent : `${use.spent} of ${use.max}`, share, tone, span(use.span));
  if (use.pace && use.max != null) {
    const mark = el('u', 'pace');
    mark.style.left = `${(100 * use.pace.elapsed).toFixed(1)}%`;
    whole.querySelector('.track').append(mark);
  }
  whole.append(el('em', tone, words));
  return whole;
}

function summaryOf(it) {
  const outlooks = (it.uses ?? []).map(outlookOf);
  const tally = (has, words) => outlooks.some(has) && `${it.count > outlooks.length ? 'at least ' : ''}${number(outlooks.filter(has).length)} ${words}`;
  return joined(`sum of ${it.sum}`, it.count > 0 && it.spent && `${it.spent} spent`, tally(({ isUsedUp }) => isUsedUp, 'used up'),
    tally(({ runsOut }) => runsOut, 'running out'), it.observes && 'only observes', staleness(it));
}

const budget = ([name, it]) => el('div', 'budget',
  el('h3', '', name, ' ', el('small', '', summaryOf(it)), ' ', ignoredFilters(it.fields)),
  placeholder(it) || [
    it.uses.length > 0 && el('div', { class: 'tiles list', tabindex: 0 }, it.uses.map(tile)),
    more(it.uses.length, it.count),
    it.crowded.length > 0 && soft(`Only the fullest keys are known for ${it.crowded.map(span).join(', ')}, as there are over 2,000.`),
    it.forgotten && soft(`The spend of ${span(it.forgotten)} is no longer kept, as the limit has forgotten it. The counts still have theirs.`),
    it.count + it.crowded.length === 0 && !it.forgotten && soft('No spending is recorded for this view.'),
  ]);
