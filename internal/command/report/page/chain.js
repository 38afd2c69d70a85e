// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function chainPicture(scene) {
  const {steps = [], tries} = scene.group, last = steps[steps.length - 1].line;
  const reach = (/** @type {number} */ i) => i < 0 ? 1 : steps[i].line?.chance?.value ?? 0;
  const fallsBack = steps.some(step => step.fallback), busiest = steps.reduce((most, step) => Math.max(most, step.line?.expected.value ?? 0), 0);
  const onFailure = (/** @type {Step} */ step) => !step.fallback ? say('ends') : step.fallback === step.name ? say('try again') : say('to {step}', {step: step.fallback});
  const headings = [
    scene.picture.x ?? '', `>${say('Passes')}`, fallsBack ? say('On failure') : '', say('How many get past it'), `>${say('Ever passed')}`,
    fallsBack ? '' : `>${say('1 in')}`, `>${say('Tries')}`];
  const table = figureTable(headings, steps, (step, i) => [
    rowLink(scene, step.row, named({name: step.name, label: step.line?.prize.label})), figureText(step.chance),
    fallsBack && h('span', 'soft unbroken', onFailure(step)),
    step.line && funnelPiece(reach(i - 1), reach(i)), h('strong', {}, figureText(step.line?.chance)),
    fallsBack ? meter((step.line?.expected.value ?? 0) / busiest, 'hue-1') : step.line?.oneIn, figureText(step.line?.expected),
  ], step => severityAt(scene, step.row));
  return [
    last && h('div', 'stats', stat(say('steps'), grouped(steps.length)), stat(say('players who reach the end'), figureText(last.chance)),
      stat(say('tries in all, on average'), figureText(tries))),
    card(say('From the first step on'), say('Tries are averages.'), table),
  ];
}

/** One row's part of the funnel, from the share that comes to a step to the share that passes it. @param {number} above @param {number} below */
function funnelPiece(above, below) {
  const [top, bottom] = [above, below].map(share => share > 0 ? Math.max(0.4, 50 * share) : 0);
  return svg('svg', {class: 'funnel hue-0', viewBox: '-50 0 100 10', preserveAspectRatio: 'none', 'aria-hidden': true},
    svg('path', {class: 'lost', d: `M${-top} 0H${top}L${bottom} 10H${-bottom}z`}), svg('rect', {x: -bottom, width: 2 * bottom, height: 10}));
}
