// Whom the lists and bans block, and the events of the limits.

import { now, secondsOf } from './clock.js';
import { byId, el, fill, more, placeholder, soft, value } from './dom.js';
import { joined, number, span, staleness, time } from './format.js';
import * as view from './view.js';

const MORE_EVENTS = 100;
const MOST_EVENTS = 1000;
const HAPPENINGS = { ban: ' was banned', budget: ' ran out of budget', 'budget-warning': ' is near its budget' };

const showSearch = view.followTyping(byId('ban'), (text) => ({ options: { ban: text } }));

const hasEnded = ({ until }) => until != null && secondsOf(until) <= now();

export function drawRules({ search, bans, events, range }) {
  byId('bans').hidden = !search;
  byId('events').hidden = !events;
  showSearch(view.option('ban'));
  fill(byId('ban-list'), search && [
    search.value ? verdict(search) : Object.keys(bans).length === 0 && soft('Search for a value to see which list blocks it.'),
    Object.entries(bans).map(bansOfLimit),
    search.similar?.length > 0 && [el('h3', '', 'Other entries of stored lists'), search.similar.map((entry) => block(entry, 'similar'))],
  ]);
  fill(byId('events'), events && [el('h2', '', 'Events ', el('small', '', joined(span(range), 'newest first', staleness(events)))), eventList(events)]);
}

function verdict(search) {
  const blocks = (search.blocks ?? []).filter((one) => !hasEnded(one));
  const isBlocked = blocks.some(({ observes }) => !observes);
  return el('div', 'verdict', placeholder(search) || [
    el('h3', isBlocked ? 'trouble' : '', value(search.value), isBlocked ? ' is blocked' : ' is not blocked now', ' ', el('small', '', staleness(search))),
    blocks.map((one) => block(one, 'match')),
  ]);
}

const block = (it, kind) => el('div', `entry ${kind}`,
  el('div', 'pair', el('b', '', value(it.entry)), el('span', it.observes ? 'tag' : 'tag warning', it.observes ? `${it.rule} only observes` : it.rule)),
  it.reason && el('small', '', 'because: ', value(it.reason)),
  el('small', '', joined(
    `on ${it.field}${it.only.length > 0 ? ` where ${it.only.join(' and ')}` : ''}`,
    it.since && `since ${time(it.since)}`,
    it.until ? `until ${time(it.until)}` : 'until it is removed')));

function bansOfLimit([name, it]) {
  const ban = (one) => el('div', hasEnded(one) ? 'entry ban ended' : 'entry ban',
    el('div', 'pair', el('b', '', value(one.value)), el('span', hasEnded(one) ? 'tag' : 'tag warning', hasEnded(one) ? 'ended' : 'in force')),
    el('small', '', `${it.field} banned from `, el('time', '', time(one.from)), ' until ', el('time', '', time(one.until))));
  const inForce = () => it.in_force - it.latest.filter((one) => !one.ended && hasEnded(one)).length;
  return [
    el('h3', '', name, ' ', el('small', '', joined(`for ${it.cause}`, it.count > 0 && `${number(inForce())} in force`, staleness(it)))),
    placeholder(it) || [
      it.latest.map(ban),
      more(it.latest.length, it.count),
      it.count === 0 && soft(view.option('ban') ? 'No ban has such a value.' : 'Nobody has been banned.'),
    ],
  ];
}

function eventList(events) {
  const entry = (event) => el('div', 'entry',
    el('div', 'pair', el('span', '', el('b', '', value(event.key)), HAPPENINGS[event.type]), el('small', '', time(event.time))),
    el('small', '', joined(event.rule, event.until && `until ${time(event.until)}`, event.max && `at a maximum of ${event.max}`)));
  const older = () => (events.latest.length < MOST_EVENTS
    ? el('a', view.link({ options: { events: String(Math.min(MOST_EVENTS, events.latest.length + MORE_EVENTS)) } }), 'Show more')
    : soft('Choose an earlier range for them, or use clicksieve events.'));
  return el('div', { class: 'list', tabindex: 0 }, placeholder(events) || [
    events.latest.map(entry),
    events.count > events.latest.length && [more(events.latest.length, events.count), older()],
    events.count === 0 && soft('No ban has started, and no budget has run out.'),
  ]);
}
