// @ts-check

/** How many colours the style has for telling things apart. */
const hues = 8;

/**
 * A picture that is drawn again at each width, so its text keeps its size.
 * @param {string} label @param {number} height @param {(width: number) => Child} draw
 */
function responsive(label, height, draw) {
  const picture = svg('svg', {class: 'chart', height, role: 'group', 'aria-label': label}), holder = h('div', {}, picture);
  new ResizeObserver(() => holder.clientWidth && fill(picture, draw(holder.clientWidth))).observe(holder);
  return holder;
}

/** A bar of a share of its cell's width. @param {number} share @param {string} hue */
function meter(share, hue = 'hue-0') {
  const length = share > 0 ? Math.max(1, 100 * Math.min(share, 1)) : 0;
  return svg('svg', {class: `meter ${hue}`, 'aria-hidden': true}, svg('rect', {width: `${length}%`, height: '100%', rx: 4}));
}

/** Cuts a text to a width. @param {string} text @param {number} width */
function fitted(text, width) {
  const room = Math.floor([...text].length * width / (textWidth(text) || 1));
  return room >= [...text].length ? text : room < 4 ? '' : [...text].slice(0, room - 1).join('') + '…';
}

/** Returns round numbers that span a range. @param {number} low @param {number} high */
function ticksOf(low, high) {
  const rough = (high / 4 - low / 4) || Math.abs(high) || 1, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 2.5, 5].find(factor => factor * power >= rough) ?? 10), first = Math.floor(low / step);
  return Array.from({length: Math.max(2, Math.ceil(high / step - 1e-9) - first + 1)}, (_, i) => (first + i) * step);
}

const compactFormat = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 4});

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {'line'|'bars'} kind
 * @property {number[]} values
 * @property {(i: number) => string} x
 * @property {(i: number) => string} describe
 * @property {(value: number) => string} [y]
 * @property {(i: number) => boolean} [flagged]
 * @property {string} [hue]
 */

/** A curve or bars, whose points the pointer or the arrow keys read out. @param {Series} series */
function seriesCard(series) {
  const {values} = series, height = 230, left = 56, top = 12, bottom = height - 26;
  const ticks = ticksOf(values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0));
  const y = (/** @type {number} */ value) => bottom - (bottom - top) * (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
  let pitch = 1, at = -1;
  const x = (/** @type {number} */ i) => left + pitch * (i + 0.5);
  const readout = h('span', {'aria-live': 'polite'}), cursor = svg('g', {class: 'cursor'});
  const point = (/** @type {number} */ i) => {
    at = Math.max(0, Math.min(i, values.length - 1));
    readout.textContent = series.describe(at);
    fill(cursor, svg('line', {x1: x(at), x2: x(at), y1: top, y2: bottom}), svg('circle', {cx: x(at), cy: y(values[at]), r: 4.5}));
  };
  const chart = responsive(series.title, height, width => {
    pitch = (width - left - 8) / values.length;
    const every = ticksOf(0, 4 * Math.max(1, (textWidth(series.x(values.length - 1)) + 28) / pitch)).map(Math.ceil)[1];
    const isRound = (/** @type {number} */ i) => (Number.isInteger(Number(series.x(i))) ? Number(series.x(i)) : i) % every === 0;
    return [
      ticks.map(tick => svg('g', {class: 'axis'}, svg('line', {x1: left, x2: width, y1: y(tick), y2: y(tick)}),
        svg('text', {x: left - 8, y: y(tick) + 4, 'text-anchor': 'end'}, (series.y ?? compactFormat.format)(tick)))),
      values.flatMap((_, i) => isRound(i) ? svg('text', {class: 'axis', x: x(i), y: height - 6, 'text-anchor': 'middle'}, series.x(i)) : []),
      seriesMarks(series, x, y, pitch), fill(cursor)];
  });
  dress(chart, {class: series.hue ?? 'hue-0', tabindex: 0}, [...chart.children]);
  chart.addEventListener('pointermove', event => point(Math.floor((event.clientX - chart.getBoundingClientRect().left - left) / pitch)));
  chart.addEventListener('keydown', event => event.key === 'ArrowRight' ? point(at + 1) : event.key === 'ArrowLeft' && point(at - 1));
  return card(series.title, readout, chart);
}

/** @param {Series} series @param {(i: number) => number} x @param {(value: number) => number} y @param {number} pitch */
function seriesMarks({values, kind, flagged}, x, y, pitch) {
  const flags = values.flatMap((value, i) => flagged?.(i) ? svg('circle', {class: 'flag', cx: x(i), cy: y(value), r: 5}) : []);
  if (kind === 'bars') {
    const width = Math.max(1, Math.min(pitch * 0.74, 44));
    return [svg('path', {class: 'bars', d: values.map((value, i) => `M${x(i) - width / 2} ${y(0)}V${y(value)}h${width}V${y(0)}z`).join('')}), ...flags];
  }
  const curve = values.map((value, i) => `${x(i)} ${y(value)}`).join('L');
  return [
    svg('path', {class: 'area', d: `M${x(0)} ${y(0)}L${curve}V${y(0)}z`}), svg('path', {class: 'curve', d: `M${curve}`}),
    ...pitch > 14 ? values.map((value, i) => svg('circle', {class: 'dot', cx: x(i), cy: y(value), r: 3.5})) : [], ...flags];
}
