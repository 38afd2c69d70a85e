// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function bandsPicture(scene) {
  const {x = '', y = '', exclusive} = scene.picture, {bands = [], chart} = scene.group;
  if (!bands.length) return [];
  const notes = [
    exclusive && say('A band ends just before its {column:code}.', {column: y}),
    chart?.squeezed && say('The line is not to scale.'), chart?.crowded && say('Some bands lie over others.')];
  const blockAt = new Map(chart?.blocks.map((block, i) => [block.count ? -1 : block.band, i]));
  return [card(say('{count:# band|# bands}', {count: bands.length}), prose(sentences(notes)), chart && bandsChart(scene, bands, chart),
    figureTable([say('Band'), `>${x}`, `>${y}`], bands, (band, i) => [
      h('span', 'entry', h('span', `swatch hue-${blockAt.has(i) ? Number(blockAt.get(i)) % hues : 'none'}`),
        rowLink(scene, band.row, band.label ?? bandRange(scene, band, band))),
      ...band.texts.map(text => text || h('span', 'soft', say('open')))], band => severityAt(scene, band.row)))];
}

/** Says what lies from one band's start to another's end. @param {Scene} scene @param {Band} first @param {Band} last */
function bandRange({picture: {exclusive}}, {texts: [from]}, {texts: [, to]}) {
  if (from && to) return from === to ? from : say('{from} – {to}', {from, to});
  if (to) return exclusive ? say('below {to}', {to}) : say('up to {to}', {to});
  return from ? say('{from} and up', {from}) : say('everything');
}

/** @param {Scene} scene @param {Band[]} bands @param {BandChart} chart */
function bandsChart(scene, bands, {blocks, gaps = []}) {
  const laneHeight = 44, height = laneHeight - 4, axis = (Math.max(...new Set(blocks.map(block => block.lane ?? 0))) + 1) * laneHeight;
  return responsive(say('Bands on a line'), axis + 28, width => {
    let labelled = -1;
    return [
      blocks.map((block, i) => {
        const band = bands[block.band], {x, size} = stretch(block.left, block.right, width), y = (block.lane ?? 0) * laneHeight;
        const range = bandRange(scene, band, bands[block.last ?? block.band]);
        const name = block.count ? say('{count:# band|# bands}', {count: block.count}) : band.label;
        const mark = x > labelled && x + textWidth(band.texts[0]) < width && band.texts[0];
        if (mark) labelled = x + textWidth(mark) + 12;
        return svg('a', {href: href(rowRoute(scene.store, scene.index, band.row)), class: `block hue-${block.count ? 'none' : i % hues} ${severityAt(scene, band.row)}`, tabindex: -1},
          svg('title', {}, say('{?{name}: }{range}', {name, range})),
          svg('rect', {x, y, width: size, height, rx: Math.min(5, size / 4)}),
          svg('text', {x: x + 9, y: y + 25}, name ? fitted(name, size - 16) : firstThatFits(size - 12, range)),
          mark && svg('g', {class: 'axis'}, svg('line', {x1: x + 0.5, x2: x + 0.5, y1: axis, y2: axis + 22}), svg('text', {x: x + 5, y: axis + 18}, mark)));
      }),
      gaps.map(({left, right, text}) => {
        const {x, size} = stretch(left, right, width);
        return svg('g', {class: size < 8 ? 'gap narrow' : 'gap'}, svg('title', {}, text), svg('rect', {x, y: 0.5, width: size, height, rx: Math.min(5, size / 4)}),
          svg('text', {x: x + 9, y: 25}, firstThatFits(size - 16, text, say('Gap'))));
      })];
  });
}
