// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function pityPicture({picture, group: {banner}}) {
  if (!banner) return [emptyState('pity', say('No odds yet'), say('This banner has a faulty cell.'))];
  const {line, featured} = banner, [last, half, most, nearlyAll] = banner.counts, pulls = picture.pulls?.[banner.pulls];
  const x = (/** @type {number} */ i) => String(i + 1);
  return [
    h('div', 'stats', stat(say('base chance'), figureText(banner.base)),
      line && [
        stat(say('long-run rate'), figureText(line.chance)), stat(say('pulls on average'), figureText(line.expected)),
        stat(say('pulls for 50% of players'), half), stat(say('pulls for 90% of players'), most), stat(say('pulls for 99% of players'), nearlyAll)],
      stat(say('pulls at worst'), last)),
    featured && h('div', 'stats', stat(say('featured share of hits'), figureText(featured.share)),
      stat(say('featured long-run rate'), figureText(featured.line.chance)),
      stat(say('pulls for the featured, on average'), figureText(featured.line.expected)),
      featured.guarantee > 0 && stat(say('hits for the featured, at worst'), featured.hits)),
    pulls && [
      seriesCard({
        title: say('The pull on which players hit'), kind: 'bars', plot: pulls.firsts, x,
        describe: i => say('{share} of players hit on pull {pull}, which has a chance of {chance}', {share: pulls.firsts.texts[i], pull: x(i), chance: pulls.chances[i]}),
      }),
      seriesCard({
        title: say('Players who have hit by then'), kind: 'line', plot: pulls.byThen, x, hue: 'hue-1',
        describe: i => say('{share} have hit by pull {pull}', {share: pulls.byThen.texts[i], pull: x(i)}),
      })],
  ];
}
