// @ts-check

/** How many loops, and how many steps of each, are drawn as cycles. The list under a cycle has all its steps. */
const mostLoops = 20, mostLoopSteps = 40;

/** @param {Scene} scene @returns {Child[]} */
function exchangePicture(scene) {
  const {trades = [], loops = []} = scene.group;
  if (!trades.length) return [emptyState('exchange', say('No exchanges'), say('No row of this table trades anything.'))];
  const hasWorth = trades.some(trade => trade.worth), resells = trades.some(trade => trade.resale);
  const headings = [
    say('Gets'), say('Costs'), ...hasWorth ? [`>${say('Worth')}`] : [], ...resells ? [`>${say('Sells on for')}`, `>${say('Of its cost')}`, ''] : []];
  const table = figureTable(headings, trades, trade => [
    [rowLink(scene, trade.row, trade.get.join(', ')), trade.limited && h('span', 'soft id', say('limited'))],
    trade.pay?.join(', ') ?? h('span', 'soft', say('free')),
    ...hasWorth ? [figureText(trade.worth)] : [],
    ...resells ? [trade.resale, figureText(trade.return), trade.return && meter(trade.return.value)] : [],
  ], trade => severityAt(scene, trade.row));
  return [
    loops.slice(0, mostLoops).map(loop => loopCard(scene, loop)),
    loops.length > mostLoops && h('p', 'note', say('The first {drawn} of {all:grouped} loops are drawn.', {drawn: mostLoops, all: loops.length})),
    card(say('{count:# exchange|# exchanges}', {count: trades.length}), (hasWorth || resells) && say('A box counts as its mean wins.'), table),
  ];
}

/** @param {Scene} scene @param {Loop} loop */
function loopCard({store}, {gain, steps}) {
  const routeOf = (/** @type {Trade} */ step) => rowRoute(store, step.table, step.row);
  const list = figureTable([`>${say('Step')}`, say('What a player does'), say('Table')], steps, (step, i) => [
    i + 1, link(routeOf(step), 'plain', step.told), h('span', 'soft', store.summary.tables[step.table].name)]);
  return card(say('A loop that gains {gain}', {gain}), say('{count:# step|# steps}', {count: steps.length}),
    steps.length <= mostLoopSteps && loopCycle(steps, routeOf), list);
}

/** Steps go down the left and back up the right. @param {Trade[]} steps @param {(step: Trade) => Route} routeOf */
function loopCycle(steps, routeOf) {
  const height = 54, gap = 34, down = Math.ceil(steps.length / 2), margin = 4;
  return responsive(say('The loop as a cycle'), down * (height + gap) - gap + 2 * margin, full => {
    const width = Math.min(320, (full - 2 * gap) / 2), left = (full - 2 * width - 2 * gap) / 2;
    const boxes = steps.map((_, i) => i < down ? {x: left, y: margin + i * (height + gap)}
      : {x: left + width + 2 * gap, y: margin + (steps.length - 1 - i) * (height + gap)});
    const arrows = boxes.map((from, i) => {
      const to = boxes[(i + 1) % boxes.length];
      if (to === from) return arrow([from.x + width, from.y + 40], [from.x + width + gap, from.y + 40], [from.x + width + gap, from.y + 14], [from.x + width, from.y + 14]);
      if (to.x === from.x) return to.y > from.y ? arrow([from.x + width / 2, from.y + height], [to.x + width / 2, to.y]) : arrow([from.x + width / 2, from.y], [to.x + width / 2, to.y + height]);
      if (to.x < from.x) return arrow([from.x, from.y + 14], [to.x + width, to.y + 14]);
      return to.y === from.y ? arrow([from.x + width, from.y + 40], [to.x, to.y + 40])
        : arrow([from.x + width, from.y + 40], [to.x + width / 2, from.y + 40], [to.x + width / 2, to.y + height]);
    });
    return [arrows, steps.map((step, i) => {
      const {x, y} = boxes[i];
      return svg('a', {href: href(routeOf(step)), class: `block depth-2 hue-${step.table % hues}`, tabindex: -1},
        svg('title', {}, step.told), svg('rect', {x, y, width, height, rx: 8}),
        svg('text', {class: 'axis', x: x + width - 10, y: y + 18, 'text-anchor': 'end'}, i + 1),
        svg('text', {x: x + 12, y: y + 22}, fitted(`− ${step.pay?.join(', ')}`, width - 44)),
        svg('text', {x: x + 12, y: y + 42}, fitted(`+ ${step.get.join(', ')}`, width - 24)));
    })];
  });
}

/** A line through some points, with a head at the last. @param {...[number, number]} points */
function arrow(...points) {
  const [[fromX, fromY], [x, y]] = points.slice(-2), dx = 6 * Math.sign(x - fromX), dy = 6 * Math.sign(y - fromY);
  const head = `M${x - dx - dy} ${y - dy - dx}L${x} ${y}L${x - dx + dy} ${y - dy + dx}`;
  return svg('path', {class: 'arrow', d: `M${points.map(point => point.join(' ')).join('L')}${head}`});
}
