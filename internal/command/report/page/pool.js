// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function poolPicture(scene) {
  const {picture, group, route} = scene, draws = group.draws ?? [], at = picture.groups.indexOf(group);
  const openers = picture.groups.filter(other => other.draws?.some(draw => draw.entries.some(entry => entry.nest === at)));
  const [first] = draws;
  const saysAll = draws.length === 1 && first.rolls === 1 && group.lines?.length === first.entries.length && first.entries.every(entry => entry.prize && !entry.prize.opens && !entry.count) && !first.inOrder;
  return [
    openers.length > 0 && h('div', 'chips', h('span', 'soft', 'Opened by'),
      openers.slice(0, 20).map(other => link({table: route.table, tab: 'pool', group: other.name}, 'chip', other.label ?? other.name)), openers.length > 20 && '…'),
    group.worth && h('p', 'worth', 'One opening is worth ', h('strong', {}, figureText(group.worth)), ' on average.'),
    draws.map(draw => drawCard(scene, draw)),
    group.lines && !saysAll && openingCard(scene.store, group.lines),
  ];
}

/** Returns the address of a nested group, with the way to it. @param {Scene} scene @param {Group[]} trail ending in that group @returns {Route} */
function drillRoute({route, group}, trail) {
  const path = [...route.path?.split('\n') ?? [], group.name, ...trail.map(g => g.name)];
  return {table: route.table, tab: 'pool', group: path.pop(), path: path.join('\n')};
}

/** @param {Scene} scene @param {Draw} draw */
function drawCard(scene, draw) {
  /** @type {Entry[]} */
  const entries = draw.miss ? [...draw.entries, {row: -1, nest: -1, weight: '', share: draw.miss}] : draw.entries;
  const most = entries.reduce((share, entry) => Math.max(share, entry.share?.value ?? 0), 0) || 1;
  const hasCounts = entries.some(entry => entry.count);
  const title = draw.slot ? `Slot ${draw.slot}` : draw.inOrder ? 'The sequence' : draw.alone ? 'Rolls' : 'The draw';
  const way = draw.inOrder ? 'they are taken in order' : draw.alone ? 'each is rolled by itself' : 'one is picked';
  const how = way + (draw.rolls === 1 ? '' : `, ${grouped(draw.rolls)} times over`) + (draw.distinct ? ', never the same one twice' : '');
  return card(title, how,
    draw.fault && h('p', 'soft', draw.fault),
    !draw.alone && entries.some(entry => entry.share) && shareChart(scene, entries),
    figureTable(['Entry', hasCounts ? '>Count' : '', '>Weight', '', draw.inOrder ? '>Taken' : draw.distinct ? '>First roll' : '>Share'], entries, (entry, i) => [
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
  return entry.prize ? prizeLink(scene.store, entry.prize) : h('span', 'soft', 'No drop');
}

/** Returns the entries that divide a nested group's width: none, unless it is a single draw. @param {Group | undefined} group @returns {Entry[]} */
function sharesOf(group) {
  const [draw, second] = group?.draws ?? [];
  if (!draw || second || draw.alone) return [];
  return draw.miss ? [...draw.entries, {row: -1, nest: -1, weight: '', share: draw.miss}] : draw.entries;
}

/** A draw as one bar, with what each nested group holds beneath it. @param {Scene} scene @param {Entry[]} entries */
function shareChart(scene, entries) {
  const groups = scene.picture.groups, tier = 40, maxDepth = 3;
  /** @typedef {{entry: Entry, start: number, share: number, hue: string, trail: Group[]}} Block */
  /** @type {Block[]} */
  const blocks = [];
  const divide = (/** @type {Entry[]} */ list, /** @type {Omit<Block, 'entry'>} */ whole) => {
    let start = whole.start;
    list.forEach((entry, i) => {
      const share = whole.share * (entry.share?.value ?? 0), own = hueOf(entry, i);
      const block = {entry, start, share, hue: own === 'hue-none' ? own : whole.hue || own, trail: whole.trail};
      start += share;
      if (share < 0.001) return;
      blocks.push(block);
      if (whole.trail.length + 1 < maxDepth) divide(sharesOf(groups[entry.nest]), {...block, trail: [...whole.trail, groups[entry.nest]]});
    });
  };
  divide(entries, {start: 0, share: 1, hue: '', trail: []});
  const depth = blocks.reduce((deepest, block) => Math.max(deepest, block.trail.length + 1), 1);

  return responsive('Shares of the draw', depth * tier, width => [svg('rect', {class: 'track', width, height: tier - 3, rx: 5}), blocks.map(({entry, start, share, hue, trail}) => {
    const nested = groups[entry.nest], thing = nested ?? entry.prize, name = thing ? thing.label ?? thing.name : 'No drop';
    const to = nested ? drillRoute(scene, [...trail, nested]) : entry.prize && prizeRoute(scene.store, entry.prize);
    const x = start * width, y = trail.length * tier, size = share * width, full = `${name} · ${percent(share)}`;
    return svg('a', {href: to && href(to), class: `block ${hue} depth-${trail.length}`, tabindex: -1}, svg('title', {}, `${name}: ${percent(share)}`),
      svg('rect', {x, y, width: Math.max(size - 2, size / 2), height: tier - 3, rx: Math.min(5, size / 4)}),
      svg('text', {x: x + 9, y: y + 23}, fitted(full, size - 18) === full ? full : fitted(name, size - 18)));
  })]);
}

/** @param {Store} store @param {Line[]} lines */
function openingCard(store, lines) {
  const most = lines.reduce((size, line) => Math.max(size, line.chance?.value ?? 0), 0) || 1;
  const sorted = [...lines].sort((a, b) => (b.chance ?? b.expected).value - (a.chance ?? a.expected).value);
  return card('What one opening gives', lines[0].loops ? 'it can loop, so only averages are known' : 'with every slot, count and nested group',
    figureTable(['Prize', '', '>Chance', '>1 in', '>Average'], sorted, line => [
      prizeLink(store, line.prize), line.chance && meter(line.chance.value / most), h('strong', {}, figureText(line.chance)), line.oneIn, figureText(line.expected)]));
}
