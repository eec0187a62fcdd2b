// A chart of stacked bars, on uPlot. A pointer or the arrow keys move a cursor, and the readout gives that bar's exact values.

import { el, fill, swatch } from './dom.js';
import { bound, day, span, sum, tick } from './format.js';
import * as view from './view.js';

export const MOST_LAYERS = 5;

/** Each layer has a level, and what they leave of the total has the last. The highest is drawn first, and each lower one over it. */
const LEVELS = Array.from({ length: MOST_LAYERS + 1 }, (unused, i) => MOST_LAYERS - i);
const SIGNS = [1, -1];

/** Few bars are drawn as if there were this many, so that they do not fill the chart. */
const FEWEST_SLOTS = 7;

const NO_BARS = { starts: [], totals: [], layers: [] };

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 4 });
const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();
const fontSize = () => Math.round(0.8 * parseFloat(getComputedStyle(document.body).fontSize));

/** The room of each axis follows the size of its text, which grows with the screen. */
function options(holder, model, onCursor) {
  const size = fontSize();
  const axis = { stroke: () => colour('soft'), font: `${size}px system-ui, sans-serif`, ticks: { show: false }, gap: size / 2 };
  const bars = (level) => ({ fill: () => colour(model().layers[level]?.tone ?? 'rest'), width: 0, points: { show: false }, paths: uPlot.paths.bars({ size: [0.8, 6 * size] }) });
  const margin = () => 0.5 + Math.max(0, FEWEST_SLOTS - model().totals.length) / 2;
  const longest = (labels) => Math.max(1, ...(labels ?? []).map((label) => label.length));
  // The label of the first or the last bar reaches beyond the plot by half its width.
  const overhang = () => (model().totals.length > 0 ? 0.33 * model().label(0).length * size : 0);
  return {
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [size, overhang, 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, setScale: false } },
    scales: {
      x: { time: false, range: () => [-margin(), model().totals.length - 1 + margin()] },
      y: { range: (chart, min, max) => (min || max ? [1.05 * Math.min(0, min), 1.05 * Math.max(0, max)] : [0, 1]) },
    },
    axes: [
      { ...axis, size: 2.2 * size, space: 7.5 * size, incrs: [1, 2, 3, 5, 6, 10, 12, 15, 20, 30, 60, 120], grid: { show: false },
        values: (chart, slots) => slots.map((slot) => (slot in model().totals ? model().label(slot) : '')) },
      { ...axis, size: (chart, labels) => Math.max(overhang(), (1 + 0.7 * longest(labels)) * size), space: 2.8 * size, grid: { stroke: () => colour('rule'), width: 1 },
        values: (chart, amounts) => amounts.map(compact.format) },
    ],
    series: [{}, ...SIGNS.flatMap(() => LEVELS.map(bars))],
    hooks: { setCursor: [(chart) => onCursor(chart.cursor.idx)] },
  };
}

/** Positive amounts are stacked upwards from zero, and negative ones downwards. */
function dataOf({ totals, layers }) {
  const bars = totals.map((total, i) => {
    const own = Array.from({ length: MOST_LAYERS }, (unused, level) => Number(layers[level]?.amounts[i] ?? 0));
    const rest = Number(total) - sum(own);
    return [...own, Math.abs(rest) > 1e-9 * sum(own.map(Math.abs)) ? rest : 0];
  });
  const stack = (sign, level) => bars.map((parts) => (sign * parts[level] > 0 ? sum(parts.slice(0, level + 1).filter((part) => sign * part > 0)) : null));
  return [totals.map((total, i) => i), ...SIGNS.flatMap((sign) => LEVELS.map((level) => stack(sign, level)))];
}

/** The parts of a model whose bars are spans of time. A bar of several windows opens into them, and any other does what is given. */
export const overTime = ({ windows, ends, divisible }, chooseOne) => ({
  starts: windows,
  label: (i) => tick(windows[i], Math.max(...[0, 1].map((j) => ends[j] - windows[j] || 0)), day(windows[0]) === day(windows.at(-1))),
  title: (i) => span({ from: windows[i], to: ends[i] }),
  hint: (i) => (divisible[i] ? 'Click or press Enter to zoom in.' : chooseOne && 'Click or press Enter for its leaders.'),
  choose: (i) => (divisible[i] ? view.choose({ range: { from: bound(windows[i]), to: bound(ends[i]) } }) : chooseOne?.(i)),
});

export const reading = (tone, name, amount) => el('div', '', swatch(tone), el('span', '', name), el('b', '', amount));

/**
 * Returns a function that draws a model. That has the `starts` and `totals` of the bars, and up to five `layers` within them, each
 * with its `tone` and `amounts`. For the index of a bar it gives its `label` on the axis, its `title` and its `readings`, and it may
 * have a `hint` and say what to do to `choose` it.
 */
export function barChart(parent, name) {
  const plot = el('div', { 'class': 'plot', 'tabindex': 0, 'role': 'group', 'aria-label': `${name}. The arrow keys move through the bars.` });
  const readout = el('div', { class: 'readout', role: 'status', hidden: true });
  parent.classList.add('chart');
  parent.append(plot, readout);
  let model = NO_BARS;
  let chart;
  let drawnAt;
  let cursor = null;

  /** The time that the keys have moved the cursor to. The cursor stays on it while the bars move, until a pointer takes over. */
  let heldAt = null;

  function read(index) {
    cursor = index in model.totals ? index : null;
    readout.hidden = cursor == null;
    plot.classList.toggle('choosable', cursor != null && Boolean(model.hint?.(cursor)));
    if (cursor == null) return;
    readout.classList.toggle('left', cursor >= model.totals.length / 2);
    fill(readout, el('strong', '', model.title(cursor)), model.readings(cursor), el('small', '', model.hint?.(cursor)));
  }

  function showHeld() {
    const index = Math.max(0, model.starts.findLastIndex((start) => start <= heldAt));
    chart.setCursor({ left: chart.valToPos(index, 'x'), top: 1 });
    read(index);
  }

  function moveTo(index) {
    heldAt = model.starts[Math.max(0, Math.min(model.totals.length - 1, index))];
    showHeld();
  }

  function resize() {
    if (drawnAt !== fontSize()) {
      chart?.destroy();
      drawnAt = fontSize();
      chart = new uPlot(options(plot, () => model, (index) => heldAt == null && read(index)), dataOf(model), plot);
    }
    chart.setSize({ width: plot.clientWidth, height: plot.clientHeight });
  }

  plot.addEventListener('focus', () => cursor == null && moveTo(model.totals.findLastIndex((total) => Number(total) !== 0)));
  plot.addEventListener('blur', () => {
    heldAt = null;
    chart.setCursor({ left: -10, top: -10 });
  });
  plot.addEventListener('mousemove', () => { heldAt = null; }, { capture: true });
  plot.addEventListener('click', () => cursor != null && model.choose?.(cursor));
  plot.addEventListener('keydown', (event) => {
    const at = cursor ?? model.totals.length;
    const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity }[event.key];
    if (next != null) moveTo(next);
    else if (event.key === 'Enter' && cursor != null) model.choose?.(cursor);
    else return;
    event.preventDefault();
  });
  new ResizeObserver(resize).observe(plot);
  resize();

  return (next) => {
    model = next || NO_BARS;
    parent.hidden = model.totals.length === 0;
    chart.setData(dataOf(model));
    // uPlot labels its axes again only if a scale has changed, but the same slots may stand for other times now.
    chart.redraw(false, true);
    if (heldAt == null) read(cursor);
    // uPlot sets its scales in a microtask of its own.
    else queueMicrotask(showHeld);
  };
}
