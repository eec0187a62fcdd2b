// Asks for /api/overview once a second, and says in the headline how far what is shown can be trusted.

import { batchChart } from './charts.js';
import { byId, clockIn, empty, fill } from './dom.js';
import * as panels from './panels.js';

const HEADLINES = {
  'live': 'Live',
  'idle': 'Idle',
  'catching-up': 'Catching up',
  'source-down': 'Source down',
  'retrying': 'Retrying',
  'store-down': 'Store down',
  'stopped': 'Job stopped',
  'never-run': 'Not started yet',
  'lost': 'This page has lost its server',
};

const drawBatches = batchChart(byId('batches'));
let cards = { shape: '', updates: [] };
let lastNumbers = '';

function headline(state, detail) {
  const isOld = state === 'lost' || state === 'store-down';
  document.body.dataset.state = state;
  byId('state').textContent = HEADLINES[state];
  byId('detail').textContent = [detail, isOld && lastNumbers && `numbers as of ${lastNumbers}`].filter(Boolean).join(' · ');
  document.title = `${HEADLINES[state]} · ${byId('pipeline').textContent || 'Clicksieve'}`;
}

function counts(all, clock) {
  const shape = JSON.stringify([clock.name, all.map((count) => [count.name, count.window])]);
  if (shape !== cards.shape) {
    byId('counts').replaceChildren(...(all.length ? [] : [empty('This pipeline has no counts. Add one under counts: in its file.')]));
    cards = { shape, updates: all.map((count) => panels.countCard(byId('counts'), count, clock)) };
  }
  all.forEach((count, i) => cards.updates[i](count));
}

function draw(overview) {
  const { status } = overview;
  const clock = clockIn(overview.zone);
  const now = clock.text(Date.now() / 1000).slice(11);
  byId('pipeline').textContent = overview.pipeline;
  byId('clock').textContent = `${now} ${clock.name}`;
  headline(overview.state, overview.state === 'never-run' ? 'Start it with: clicksieve run FILE' : overview.detail);
  if (!status) return;
  lastNumbers = now;
  counts(overview.counts, clock);
  drawBatches(overview.batches);
  byId('batch-note').textContent = status.crowded_by ? `kept small by ${status.crowded_by}` : overview.batches.length ? 'the latest, in time taken' : 'none yet';
  fill(byId('totals'), panels.totals(status));
  fill(byId('ledger'), panels.ledger(status));
  fill(byId('references'), panels.references(status));
  fill(byId('rejects'), panels.rejects(overview.rejects));
  fill(byId('bans'), panels.bans(overview.bans, clock));
}

async function ask(path, options) {
  const response = await fetch(path, { signal: AbortSignal.timeout(options ? 30000 : 5000), ...options });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

async function refresh() {
  const started = Date.now();
  try {
    draw(await ask('api/overview'));
  } catch {
    headline('lost', 'trying again');
  }
  setTimeout(refresh, Math.max(100, 1000 - (Date.now() - started)));
}

byId('explain').addEventListener('submit', async (event) => {
  event.preventDefault();
  try {
    fill(byId('steps'), panels.steps((await ask('api/explain', { method: 'POST', body: byId('line').value })).steps));
  } catch (failure) {
    fill(byId('steps'), empty(failure.message));
  }
});

// The token has become a cookie, and need not stay on the screen.
history.replaceState(null, '', location.pathname);
refresh();
