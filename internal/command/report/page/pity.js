// @ts-check

/** How many pulls are drawn. Beyond them almost nobody is left, or the banner is no pity to speak of. */
const mostPulls = 5000;

/** @param {Scene} scene @returns {Child[]} */
function pityPicture({group: {banner}}) {
  if (!banner) return [emptyState('pity', 'No odds yet', 'This banner has a faulty cell.')];
  const rate = (/** @type {number} */ pull) => pull >= banner.last ? 1
    : Math.min(1, banner.base.value + (banner.softFrom && pull >= banner.softFrom ? banner.softStep.value * (pull - banner.softFrom + 1) : 0));
  /** @type {number[]} */
  const firsts = [];
  /** @type {number[]} */
  const by = [];
  for (let pull = 1, waiting = 1; pull <= Math.min(banner.last, mostPulls); pull++) {
    firsts.push(waiting * rate(pull));
    by.push(1 - (waiting *= 1 - rate(pull)));
  }
  const x = (/** @type {number} */ i) => String(i + 1), [half, most, nearlyAll] = banner.needed ?? [];
  return [
    h('div', 'stats', stat('base chance', figureText(banner.base)),
      banner.line && [stat('in the long run', figureText(banner.line.chance)), stat('pulls on average', figureText(banner.line.expected))],
      half && [stat('for half of all', grouped(half)), stat('for 90% of all', grouped(most)), stat('for 99% of all', grouped(nearlyAll))],
      stat('at worst', grouped(banner.last))),
    banner.featured && h('div', 'stats', stat('of hits are featured', figureText(banner.featured.share)),
      stat('featured in the long run', figureText(banner.featured.line.chance)),
      stat('pulls for it on average', figureText(banner.featured.line.expected)),
      banner.featured.guarantee > 0 && stat('hits for it at worst', grouped(banner.featured.guarantee))),
    banner.last > mostPulls && h('p', 'note', `The first ${grouped(mostPulls)} pulls are drawn.`),
    seriesCard({
      title: 'The pull on which players hit', kind: 'bars', values: firsts, x, y: percent,
      describe: i => `${percent(firsts[i])} of players hit on pull ${i + 1}, which has a chance of ${percent(rate(i + 1))}`,
    }),
    seriesCard({title: 'Players who have hit by then', kind: 'line', values: by, x, y: percent, hue: 'hue-1', describe: i => `${percent(by[i])} have hit by pull ${i + 1}`}),
  ];
}
