// @ts-check

/**
 * What a picture is drawn from.
 * @typedef {{store: Store, route: Route, index: number, picture: Picture, group: Group, problems: Map<number, Problem[]>}} Scene
 */

/** @param {Group} group */
function rowsOfGroup(group) {
  const members = group.draws?.flatMap(draw => draw.entries) ?? group.points ?? group.bands ?? group.steps ?? group.trades ?? (group.banner ? [group.banner] : []);
  return [...new Set(members.map(member => member.row))];
}

/** @param {Store} store @param {Route} route @param {number} index @param {Meaning} meaning @returns {Promise<View>} */
async function pictureView(store, route, index, meaning) {
  const picture = /** @type {Picture} */ ((await store.pictures(index)).find(p => p.meaning === meaning));
  const groups = picture.groups, problems = store.problemsIn(index);
  if (!groups.length) return {element: emptyState(meaning, 'Nothing to draw', 'The table has no rows that could be read.')};
  const isWanted = (/** @type {Group} */ g) => route.group === undefined ? rowsOfGroup(g).includes(Number(route.row)) : g.name === route.group;
  const chosen = Math.max(0, groups.findIndex(isWanted)), group = groups[chosen];
  const problemsOf = (/** @type {Group} */ g) => problems.size ? rowsOfGroup(g).flatMap(row => problems.get(row) ?? []) : [];

  const drawers = {pool: poolPicture, ladder: ladderPicture, bands: bandsPicture, chain: chainPicture, pity: pityPicture, exchange: exchangePicture};
  const scene = {store, route, index, picture, group, problems};
  const picked = h('div', {class: 'picked', 'data-scroll': `picture ${group.name}`},
    picture.by.length > 0 && groupHeading(scene),
    picture.note && h('p', 'callout warning', icon('warning'), h('span', {}, prose(picture.note))),
    problemsOf(group).slice(0, 5).map(problem => problemLine(store, problem)),
    ...drawers[meaning](scene));
  if (groups.length === 1) return {element: picked};

  const choices = groups.map(g => {
    const severities = problemsOf(g).map(problem => problem.severity), errors = severities.filter(severity => severity === 'error').length;
    const prizes = g.lines?.map(line => line.prize.label ?? '').filter(Boolean) ?? [];
    // A bare id says nothing, so such a group is shown with some of what it holds.
    const taste = !g.label && /^\d+$/.test(g.name) && h('span', 'soft id', prizes.slice(0, 3).join(', '));
    return {
      route: {table: route.table, tab: meaning, group: g.name}, text: [g.name, g.label, ...prizes].join(' '),
      content: [h('span', 'name', named(g), taste), problemBadge({errors, warnings: severities.length - errors})],
    };
  });
  return {element: h('div', 'picker', pickerSide(`Search ${counted(groups.length, 'group')}`, choices, chosen, route.q ?? ''), picked), mounted: revealChoice};
}

/** Names the group, after those that were drilled through to reach it. @param {Scene} scene */
function groupHeading({route, picture, group}) {
  const path = route.path?.split('\n') ?? [];
  const crumb = (/** @type {string} */ name, /** @type {number} */ i) => [
    link({...route, row: undefined, group: name, path: i ? path.slice(0, i).join('\n') : undefined}, '', picture.groups.find(g => g.name === name)?.label ?? name),
    icon('next')];
  return h('div', 'crumbs', path.map(crumb), h('h2', {}, named(group)), h('span', 'soft by', picture.by.join(' / ')));
}

/** @param {Scene} scene @param {number} row */
function severityAt(scene, row) {
  return scene.problems.get(row)?.[0].severity ?? '';
}

/** @param {Scene} scene @param {number} row @param {...Child} children */
function rowLink(scene, row, ...children) {
  return link(rowRoute(scene.store, scene.index, row), 'plain', ...children);
}
