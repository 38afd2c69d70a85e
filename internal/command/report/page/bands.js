// @ts-check

/** @param {Scene} scene @returns {Child[]} */
function bandsPicture(scene) {
  const {x = '', y = ''} = scene.picture, bands = scene.group.bands ?? [];
  if (!bands.length) return [];
  const edges = [...new Set(bands.flatMap(band => [band.from ?? -Infinity, band.end ?? Infinity]))].sort((a, b) => a - b);
  const {places, toScale} = placeEdges(edges);
  const lanes = laneOf(bands), laneHeight = 44, axis = (Math.max(...new Set(lanes)) + 1) * laneHeight;
  let reach = bands[0].from ?? -Infinity;
  const gaps = bands.flatMap(band => {
    const gap = [reach, band.from ?? -Infinity];
    reach = Math.max(reach, band.end ?? Infinity);
    return gap[0] < gap[1] && !scene.picture.gaps ? [gap] : [];
  });
  const chart = responsive('Bands on a line', axis + 28, width => {
    const at = (/** @type {number} */ edge) => (places.get(edge) ?? 0) * width;
    let labelled = -1;
    return [
      gaps.map(([from, end]) => svg('g', {class: 'gap'}, svg('title', {}, 'No band covers this'), svg('rect', {x: at(from), width: Math.max(3, at(end) - at(from) - 2), height: laneHeight - 4, rx: 5}))),
      bands.map((band, i) => {
        const left = at(band.from ?? -Infinity), size = Math.max(3, at(band.end ?? Infinity) - left), top = lanes[i] * laneHeight;
        const mark = band.from !== null && left > labelled && band.texts[0];
        if (mark) labelled = left + textWidth(mark) + 12;
        return svg('a', {href: href(rowRoute(scene.store, scene.index, band.row)), class: `block hue-${i % hues} ${severityAt(scene, band.row)}`, tabindex: -1},
          svg('title', {}, [band.label, bandRange(band)].filter(Boolean).join(': ')),
          svg('rect', {x: left, y: top, width: size - 2, height: laneHeight - 4, rx: 5}),
          svg('text', {x: left + 9, y: top + 25}, fitted(band.label ?? bandRange(band), size - 18)),
          mark && svg('g', {class: 'axis'}, svg('line', {x1: left + 0.5, x2: left + 0.5, y1: axis, y2: axis + 22}), svg('text', {x: left + 5, y: axis + 18}, mark)));
      })];
  });
  return [card(counted(bands.length, 'band'), !toScale && 'not to scale', chart,
    figureTable(['Band', `>${x}`, `>${y}`], bands, (band, i) => [
      h('span', 'entry', h('span', `swatch hue-${i % hues}`), rowLink(scene, band.row, band.label ?? bandRange(band))),
      ...band.texts.map(text => text || h('span', 'soft', 'open'))], band => severityAt(scene, band.row)))];
}

/** @param {Band} band */
function bandRange({texts: [from, to]}) {
  return from && to ? (from === to ? from : `${from} – ${to}`) : from ? `${from} and up` : to ? `up to ${to}` : 'everything';
}

/** Places rising edges between 0 and 1: to scale, unless that would hide a band. @param {number[]} edges */
function placeEdges(edges) {
  const finite = edges.filter(Number.isFinite), length = finite[finite.length - 1] - finite[0] || 1;
  const scaled = edges.slice(1).map((edge, i) => Number.isFinite(edge - edges[i]) ? (edge - edges[i]) / length : 0.15);
  const toScale = scaled.every(size => size >= Math.min(0.02, 0.5 / scaled.length));
  const sizes = toScale ? scaled : scaled.map(size => 0.3 / scaled.length + Math.sqrt(size) / Math.sqrt(scaled.length));
  const total = sizes.reduce((a, b) => a + b, 0) || 1;
  let sum = 0;
  return {toScale, places: new Map(edges.map((edge, i) => [edge, (sum += sizes[i - 1] ?? 0) / total]))};
}

/** Gives each band the first lane where it overlaps no other. @param {Band[]} bands in order of their starts */
function laneOf(bands) {
  /** @type {number[]} */
  const ends = [];
  return bands.map(band => {
    const free = ends.findIndex(end => end <= (band.from ?? -Infinity)), lane = free < 0 ? Math.min(ends.length, 5) : free;
    ends[lane] = band.end ?? Infinity;
    return lane;
  });
}
