// @ts-check

/**
 * A part of a draw's bar, from `left` to `right` of its width. It stands for an entry, or for so many `small` ones.
 * @typedef {{entry?: Entry, small?: number, share?: Figure, left: number, right: number, hue: string, trail: Group[]}} ShareBlock
 */

/** How many tiers a bar has, and the part of its width below which a nested group's entries are drawn as one. */
const mostTiers = 3, leastNested = 0.004;

/** Divides a block among a draw's entries, and theirs in turn. @param {Group[]} groups @param {Draw} draw @param {ShareBlock} whole @returns {ShareBlock[]} */
function shareBlocks(groups, draw, whole) {
  const size = whole.right - whole.left, {trail} = whole;
  const isSmall = (/** @type {Entry} */ entry) => trail.length ? size * (entry.share?.value ?? 0) < leastNested : entry.small;
  const live = entriesOf(draw).map((entry, i) => ({entry, hue: hueOf(entry, i)})).filter(({entry}) => entry.share?.value);
  const small = live.filter(({entry}) => isSmall(entry));
  let right = whole.left;
  const blocks = (small.length > 1 ? live.filter(({entry}) => !isSmall(entry)) : live).flatMap(({entry, hue}) => {
    const left = right, nested = groups[entry.nest], [inner, second] = nested?.draws ?? [];
    right += size * (entry.share?.value ?? 0);
    const block = {entry, share: entry.share, left, right, hue: hue === 'hue-none' ? hue : whole.hue || hue, trail};
    // Only a single draw has shares that make up a whole.
    const divides = inner && !second && !inner.alone && trail.length + 1 < mostTiers && right - left >= leastNested;
    return divides ? [block, ...shareBlocks(groups, inner, {...block, trail: [...trail, nested]})] : [block];
  });
  const rest = {small: small.length, share: draw.small?.share, left: right, right: whole.right, hue: whole.hue || 'hue-6', trail};
  return small.length > 1 ? [...blocks, rest] : blocks;
}

/**
 * A prize has its chance in one opening, which its width would misstate wherever it has several rolls or ways.
 * Anything else has its share, on the top tier alone: below, that would be a share of a share.
 * @param {ShareBlock} block @param {Group[]} groups @param {Map<string, Line>} lines
 * @param {boolean} differs says that the bar has both kinds of figure, so that a share must say what it is
 */
function blockWords({entry, small, share, trail}, groups, lines, differs) {
  const line = entry?.line === undefined ? undefined : lines.get(entry.line), ownShare = trail.length ? undefined : share?.text;
  if (line) {
    const name = shortName(line.prize), figure = line.chance?.text;
    return {name, figure, title: say('{name}{?: {figure} in one opening}', {name, figure})};
  }
  const thing = entry && (groups[entry.nest] ?? entry.prize);
  const name = thing ? shortName(thing) : entry ? say('No drop') : say('{count:grouped} small entries', {count: small});
  const figure = entry?.line !== undefined ? undefined : ownShare && differs ? say('{share} a roll', {share: ownShare}) : ownShare;
  return {name, figure, title: say('{name}{?: {share} of one roll}', {name, share: ownShare})};
}

/** A draw as one bar, with what each nested group holds beneath it. @param {Scene} scene @param {Draw} draw @param {Map<string, Line>} lines */
function shareChart(scene, draw, lines) {
  const groups = scene.picture.groups, tier = 48, blocks = shareBlocks(groups, draw, {left: 0, right: 1, hue: '', trail: []});
  const depth = blocks.reduce((deepest, block) => Math.max(deepest, block.trail.length + 1), 1);
  // The narrow are drawn last, since they may need some of a neighbour's room.
  blocks.sort((a, b) => Number(a.right - a.left < leastNested) - Number(b.right - b.left < leastNested));
  const differs = lines.size > 0 && (Boolean(draw.times) || blocks.some(({entry, share, trail}) =>
    entry?.line !== undefined && (trail.length || lines.get(entry.line)?.chance?.text !== share?.text)));
  const chart = responsive(say('Shares of the draw'), depth * tier, width => blocks.map(block => {
    const {entry, hue, trail} = block, nested = entry && groups[entry.nest], {name, figure, title} = blockWords(block, groups, lines, differs);
    const to = nested ? drillRoute(scene, [...trail, nested]) : entry?.prize && prizeRoute(scene.store, entry.prize);
    const {x, size} = stretch(block.left, block.right, width), y = trail.length * tier;
    return svg('a', {href: to && href(to), class: `block ${hue} depth-${trail.length}`, tabindex: -1}, svg('title', {}, title),
      svg('rect', {x, y, width: size, height: tier - 3, rx: Math.min(5, size / 4)}),
      svg('text', {x: x + 8, y: y + (figure ? 19 : 27)}, fitted(name, size - 13)),
      figure && svg('text', {class: 'figure', x: x + 8, y: y + 36}, firstThatFits(size - 10, figure)));
  }));
  return [chart, differs && h('p', 'note', say('Widths are shares of one roll. Beside a prize is the chance that one opening gives it, by every way to it.'))];
}
