// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function poolPicture(scene) {
  const {picture, group, route} = scene, draws = group.draws ?? [], at = picture.groups.indexOf(group);
  const openers = picture.groups.filter(other => other.draws?.some(draw => draw.entries.some(entry => entry.nest === at)));
  const lines = new Map(group.lines?.map(line => [line.prize.name, line]));
  return [
    openers.length > 0 && h('div', 'chips', h('span', 'soft', say('Opened by')),
      openers.slice(0, 20).map(other => link({table: route.table, tab: 'pool', group: other.name}, 'chip', shortName(other))), openers.length > 20 && '…'),
    group.worth && h('p', {class: 'worth', title: exactly(group.worth)}, say('One opening is worth {mean} on average.', {mean: group.worth.text})),
    draws.map(draw => drawCard(scene, draw, lines)),
    group.lines && !group.plain && openingCard(scene.store, group.lines),
  ];
}

/** Returns the address of a nested group, with the way to it. @param {Scene} scene @param {Group[]} trail ending in that group @returns {Route} */
function drillRoute({route, group}, trail) {
  const path = [...route.path?.split('\n') ?? [], group.name, ...trail.map(g => g.name)];
  return {table: route.table, tab: 'pool', group: path.pop(), path: path.join('\n')};
}

/** Returns a draw's entries, and one for picking none. @param {Draw} draw @returns {Entry[]} */
function entriesOf(draw) {
  return draw.miss ? [...draw.entries, {row: -1, nest: -1, weight: '', share: draw.miss}] : draw.entries;
}

/** @param {Draw} draw */
function howItDraws({inOrder, alone, distinct, times}) {
  if (inOrder) return say('They are taken in order.');
  if (alone) return say('Each is rolled by itself{?, {times} times over}.', {times});
  return distinct ? say('One is picked, {times} times over, never the same one twice.', {times}) : say('One is picked{?, {times} times over}.', {times});
}

/** @param {Scene} scene @param {Draw} draw @param {Map<string, Line>} lines the group's, by outcome */
function drawCard(scene, draw, lines) {
  const entries = entriesOf(draw), most = entries.reduce((share, entry) => Math.max(share, entry.share?.value ?? 0), 0) || 1;
  const title = draw.slot ? say('Slot {slot}', {slot: draw.slot}) : draw.inOrder ? say('The sequence') : draw.alone ? say('Rolls') : say('The draw');
  const share = draw.inOrder ? say('Taken') : draw.distinct ? say('First roll') : draw.times ? say('Each roll') : say('Share');
  const headings = [say('Entry'), entries.some(entry => entry.count) ? `>${say('Count')}` : '', `>${say('Weight')}`, '', `>${share}`];
  return card(title, howItDraws(draw),
    draw.fault && h('p', 'soft', draw.fault),
    !draw.alone && entries.some(entry => entry.share) && shareChart(scene, draw, lines),
    figureTable(headings, entries, (entry, i) => [
      h('span', 'entry', h('span', `swatch ${hueOf(entry, i)}`), entryName(scene, entry)), entry.count && `× ${entry.count}`,
      entry.row >= 0 && rowLink(scene, entry.row, entry.weight), meter((entry.share?.value ?? 0) / most, hueOf(entry, i)), h('strong', {}, figureText(entry.share)),
    ], entry => severityAt(scene, entry.row)));
}

/** @param {Entry} entry @param {number} i */
function hueOf(entry, i) {
  return entry.prize || entry.nest >= 0 ? `hue-${i % hues}` : 'hue-none';
}

/** @param {Scene} scene @param {Entry} entry */
function entryName(scene, entry) {
  const nested = scene.picture.groups[entry.nest];
  if (nested) return link(drillRoute(scene, [nested]), 'drill', icon('pool'), named(nested), icon('next'));
  return entry.prize ? prizeLink(scene.store, entry.prize) : h('span', 'soft', say('No drop'));
}

/** @param {Store} store @param {Line[]} lines */
function openingCard(store, lines) {
  const most = lines.reduce((size, line) => Math.max(size, line.chance?.value ?? 0), 0) || 1;
  const sorted = [...lines].sort((a, b) => (b.chance ?? b.expected).value - (a.chance ?? a.expected).value);
  const aside = lines[0].loops ? say('It can loop, so only averages are known.') : say('With every slot, roll, count and nested group.');
  return card(say('What one opening gives'), aside,
    figureTable([say('Prize'), '', ...oddsHeadings()], sorted, line => [
      prizeLink(store, line.prize), line.chance && meter(line.chance.value / most), ...oddsCells(line)]));
}

function oddsHeadings() {
  return [say('Chance'), say('1 in'), say('Average')].map(heading => `>${heading}`);
}

/** @param {Line | SourceOdds} odds @returns {Child[]} */
function oddsCells({chance, oneIn, expected}) {
  return [h('strong', {}, figureText(chance)), oneIn, figureText(expected)];
}
