// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function ladderPicture(scene) {
  const {x = '', y = ''} = scene.picture, points = scene.group.points ?? [];
  if (!points.length) return [];
  const isNumber = !Number.isNaN(Number(points[0].text));
  const valueOf = (/** @type {Point} */ point) => isNumber ? grouped(point.value) : point.text;
  // Dates and durations are measured in seconds, which are no use as an axis.
  const origin = isNumber ? 0 : points[0].value, scale = isNumber ? undefined : span;
  const rises = points.slice(1).map((point, i) => point.value - points[i].value), size = scale ?? grouped;
  const flagged = (/** @type {number} */ i) => scene.problems.has(points[i].row);
  return [
    h('div', 'stats', stat('steps', grouped(points.length)), stat(`first ${y}`, valueOf(points[0])), stat(`last ${y}`, valueOf(points[points.length - 1])),
      rises.length > 0 && stat('steepest rise', size(rises.reduce((a, b) => Math.max(a, b))))),
    seriesCard({
      title: `${y} by ${x}`, kind: 'line', values: points.map(point => point.value - origin), y: scale, flagged,
      x: i => points[i].step, describe: i => `${x} ${points[i].step}: ${valueOf(points[i])}`,
    }),
    rises.length > 0 && seriesCard({
      title: 'The rise to each step', kind: 'bars', values: rises, y: scale, hue: 'hue-1', flagged: i => flagged(i + 1),
      x: i => points[i + 1].step, describe: i => `${x} ${points[i].step} → ${points[i + 1].step}: ${size(rises[i])}`,
    }),
  ];
}

/** @param {number} seconds */
function span(seconds) {
  const [unit, length] = /** @type {const} */ ([['d', 86400], ['h', 3600], ['m', 60]]).find(([, size]) => Math.abs(seconds) >= size) ?? ['s', 1];
  return `${Number((seconds / length).toPrecision(3))}${unit}`;
}
