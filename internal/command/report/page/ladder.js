// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function ladderPicture(scene) {
  const {x = '', y = ''} = scene.picture, {points = [], slope} = scene.group;
  if (!slope) return [];
  const {curve, rises, steepest} = slope, flagged = (/** @type {number} */ i) => scene.problems.has(points[i].row);
  return [
    h('div', 'stats', stat(say('steps'), grouped(points.length)), stat(say('first {column}', {column: y}), curve.texts[0]),
      stat(say('last {column}', {column: y}), curve.texts[points.length - 1]), steepest && stat(say('steepest rise'), steepest)),
    seriesCard({
      title: say('{threshold} by {step}', {threshold: y, step: x}), kind: 'line', plot: curve, flagged, x: i => points[i].step,
      describe: i => say('{column} {step}: {value}', {column: x, step: points[i].step, value: curve.texts[i]}),
    }),
    rises && seriesCard({
      title: say('The rise to each step'), kind: 'bars', plot: rises, hue: 'hue-1', flagged: i => flagged(i + 1), x: i => points[i + 1].step,
      describe: i => say('{column} {from} → {to}: {rise}', {column: x, from: points[i].step, to: points[i + 1].step, rise: rises.texts[i]}),
    }),
  ];
}
