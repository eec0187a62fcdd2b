// Asks for the overview of the present view once a second, and at once when the view changes.

import { drawBlocked, keysOfBlocked } from './blocked.js';
import { drawBudgets } from './budgets.js';
import { now, setClock, timeOfNumbers } from './clock.js';
import { drawCounts, keysOfChart, withEarlierNumbers } from './counts.js';
import { byId, fill } from './dom.js';
import { offerSources } from './explain.js';
import { time, useZone, zoneName } from './format.js';
import { headline, headlineOf, headlineWithoutServer } from './headline.js';
import { drawOperations } from './operations.js';
import { drawRules } from './rules.js';
import { ask } from './server.js';
import { assignTones } from './tones.js';
import { drawToolbar } from './toolbar.js';
import * as view from './view.js';

let requests = 0;
let timer;

/** The last overview that had numbers. It is drawn again while there is no newer one, so that its ages stay true. */
let numbers = null;

function draw() {
  if (zoneName()) fill(byId('clock'), `· ${time(now())} ${zoneName()}`);
  byId('held').hidden = getSelection().isCollapsed;
  if (!numbers) return;
  assignTones([...numbers.counts.map(keysOfChart), keysOfBlocked(numbers.blocked)]);
  drawToolbar(numbers.range);
  drawBudgets(numbers.budgets);
  drawCounts(numbers.counts);
  drawBlocked(numbers.blocked, numbers.range);
  drawRules(numbers);
  drawOperations(numbers);
  offerSources(numbers.inputs);
}

function take(overview) {
  useZone(overview.zone);
  setClock(overview.now, Boolean(overview.status));
  fill(byId('pipeline'), overview.pipeline);
  headlineOf(overview);
  if (!overview.status) return;
  numbers = { ...overview, counts: overview.counts.map((count) => withEarlierNumbers(count, numbers?.counts ?? [])) };
  view.pin(overview.range);
}

async function refresh() {
  const request = ++requests;
  const started = Date.now();
  clearTimeout(timer);
  const { status, body } = await ask(`api/overview?${view.query()}`);
  if (request !== requests) return;
  timer = setTimeout(refresh, Math.max(100, 1000 - (Date.now() - started)));
  if (status === 200) take(body);
  else if (status === 401) headline('locked', '');
  else if (status >= 400 && status < 500) headline('refused', body.error);
  else headlineWithoutServer();
  draw();
}

byId('login').addEventListener('submit', async (event) => {
  event.preventDefault();
  const { status, body } = await ask(`health?${view.encode([['token', byId('token').value]])}`);
  byId('token').value = '';
  // Only an answer to the right token has the details.
  fill(byId('login-error'), status === 0 ? body.error : !('detail' in body) && 'That is not the token.');
  refresh();
});

// A server that hangs leaves a request open for some seconds.
setInterval(() => {
  if (now() - timeOfNumbers() < 2) return;
  if (document.body.classList.contains('lost')) headlineWithoutServer();
  draw();
}, 1000);

view.watch(() => {
  if (!document.activeElement.matches('input')) getSelection().removeAllRanges();
  refresh();
});
refresh();
