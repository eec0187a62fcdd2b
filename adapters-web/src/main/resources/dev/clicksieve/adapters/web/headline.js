// Says how the job is doing, and how far the numbers on the page can be trusted.

import { now, secondsOf, timeOfNumbers } from './clock.js';
import { byId, fill } from './dom.js';
import { age, joined, time } from './format.js';

const HEADLINES = {
  'live': 'Live',
  'idle': 'Idle',
  'no-sender': 'No sender',
  'starting': 'Starting',
  'catching-up': 'Catching up',
  'source-down': 'Source down',
  'retrying': 'Retrying',
  'store-refuses': 'Store refuses writes',
  'store-down': 'Store down',
  'store-unreadable': 'Store cannot be read',
  'store-gone': 'Store has gone',
  'stopped': 'Job stopped',
  'failed': 'Failed',
  'never-run': 'Not started yet',
  'lost': 'This page has lost its server',
  'locked': 'Token needed',
  'refused': 'This view cannot be shown',
};

let last = { state: '' };

const ago = (seconds) => `${age(now() - seconds)} ago`;

export function headline(state, detail, areNumbersOld = false) {
  document.body.dataset.state = state;
  document.body.classList.toggle('old', areNumbersOld);
  document.body.classList.remove('lost');
  // The state changes even while it is selected.
  if (byId('state').textContent !== HEADLINES[state]) byId('state').textContent = HEADLINES[state];
  fill(byId('detail'), joined(detail, areNumbersOld && timeOfNumbers() && `numbers as of ${time(timeOfNumbers())}, ${ago(timeOfNumbers())}`));
  document.title = `${HEADLINES[state]} · ${byId('pipeline').textContent || 'Clicksieve'}`;
}

export function headlineOf(overview) {
  const { state, detail, status } = overview;
  last = overview;
  headline(
    state === 'idle' && status.senders === 0 ? 'no-sender' : state,
    state === 'never-run' ? 'Start it with: clicksieve run FILE' : detail,
    !status);
}

/** A run that serves the page takes it along when it ends, and how it ended is then still the latest news. */
export function headlineWithoutServer() {
  const hasEnded = ['stopped', 'failed'].includes(last.state);
  const ending = () => joined(last.failure, last.last_heard && `last heard from ${ago(secondsOf(last.last_heard))}`, 'this page has lost its server too');
  headline(hasEnded ? last.state : 'lost', hasEnded ? ending() : 'trying again', true);
  document.body.classList.add('lost');
}
