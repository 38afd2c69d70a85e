// @ts-check
// Charts place what they are given. Each figure, and each axis, comes written from Go.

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

/**
 * Returns the first of some texts to fit a width whole, or ''. A figure is never cut, since half of it is another figure.
 * @param {number} width @param {...string} texts
 */
function firstThatFits(width, ...texts) {
  return texts.find(text => textWidth(text) <= width) ?? '';
}

/** Places a block between two shares of a width. However small, it can be seen. @param {number} left @param {number} right @param {number} width */
function stretch(left, right, width) {
  const size = Math.max(3, (right - left) * width - 2);
  return {x: Math.min(left * width, width - size), size};
}

/**
 * @typedef {object} Series
 * @property {string} title
 * @property {'line'|'bars'} kind
 * @property {Plot} plot
 * @property {(i: number) => string} x
 * @property {(i: number) => string} describe
 * @property {(i: number) => boolean} [flagged]
 * @property {string} [hue]
 */

/** A curve or bars, whose points the pointer or the arrow keys read out. @param {Series} series */
function seriesCard(series) {
  const {ticks, heights} = series.plot, height = 230, top = 12, bottom = height - 26;
  const left = 12 + 0.9 * Math.max(...ticks.map(tick => textWidth(tick.text)));
  const y = (/** @type {number} */ share) => bottom - (bottom - top) * share;
  let pitch = 1, at = -1;
  const x = (/** @type {number} */ i) => left + pitch * (i + 0.5);
  const readout = h('span', {'aria-live': 'polite'}), cursor = svg('g', {class: 'cursor'});
  const point = (/** @type {number} */ i) => {
    at = Math.max(0, Math.min(i, heights.length - 1));
    readout.textContent = series.describe(at);
    fill(cursor, svg('line', {x1: x(at), x2: x(at), y1: top, y2: bottom}), svg('circle', {cx: x(at), cy: y(heights[at]), r: 4.5}));
  };
  const chart = responsive(series.title, height, width => {
    pitch = (width - left - 8) / heights.length;
    const labelWidth = textWidth(series.x(heights.length - 1)), every = roundCount((labelWidth + 28) / pitch);
    const isLabelled = (/** @type {number} */ i) => x(i) + labelWidth * 0.42 <= width && (Number.isSafeInteger(Number(series.x(i))) ? Number(series.x(i)) : i) % every === 0;
    return [
      ticks.map(tick => svg('g', {class: 'axis tick'}, svg('line', {x1: left, x2: width, y1: y(tick.height), y2: y(tick.height)}),
        svg('text', {x: left - 8, y: y(tick.height) + 4, 'text-anchor': 'end'}, tick.text))),
      heights.flatMap((_, i) => isLabelled(i) ? svg('text', {class: 'axis', x: x(i), y: height - 6, 'text-anchor': 'middle'}, series.x(i)) : []),
      seriesMarks(series, x, y, pitch), fill(cursor)];
  });
  populate(chart, {class: series.hue ?? 'hue-0', tabindex: 0}, [...chart.children]);
  chart.addEventListener('pointermove', event => point(Math.floor((event.clientX - chart.getBoundingClientRect().left - left) / pitch)));
  chart.addEventListener('keydown', event => event.key === 'ArrowRight' ? point(at + 1) : event.key === 'ArrowLeft' && point(at - 1));
  return card(series.title, readout, chart);
}

/** Returns the least of 1, 2, 5, 10, 20 … that reaches a count. @param {number} least */
function roundCount(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find(factor => factor * power >= least) ?? 10);
}

/** @param {Series} series @param {(i: number) => number} x @param {(height: number) => number} y @param {number} pitch */
function seriesMarks({plot: {heights, base}, kind, flagged}, x, y, pitch) {
  const flags = heights.flatMap((height, i) => flagged?.(i) ? svg('circle', {class: 'flag', cx: x(i), cy: y(height), r: 5}) : []);
  if (kind === 'bars') {
    const width = Math.max(1, Math.min(pitch * 0.74, 44));
    return [svg('path', {class: 'bars', d: heights.map((height, i) => `M${x(i) - width / 2} ${y(base)}V${y(height)}h${width}V${y(base)}z`).join('')}), ...flags];
  }
  const curve = heights.map((height, i) => `${x(i)} ${y(height)}`).join('L');
  return [
    svg('path', {class: 'area', d: `M${x(0)} ${y(base)}L${curve}V${y(base)}z`}), svg('path', {class: 'curve', d: `M${curve}`}),
    ...pitch > 14 ? heights.map((height, i) => svg('circle', {class: 'dot', cx: x(i), cy: y(height), r: 3.5})) : [], ...flags];
}
