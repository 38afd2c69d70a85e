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
  if (!groups.length) return {element: emptyState(meaning, say('Nothing to draw'), say('The table has no rows that could be read.'))};
  const chosen = chosenGroup(groups, route);
  const problemsOf = (/** @type {Group} */ g) => problems.size ? rowsOfGroup(g).flatMap(row => problems.get(row) ?? []) : [];
  const drawers = {pool: poolPicture, ladder: ladderPicture, bands: bandsPicture, chain: chainPicture, pity: pityPicture, exchange: exchangePicture};
  const drawn = (/** @type {Group} */ group) => {
    const scene = {store, route, index, picture, group, problems};
    return h('div', {class: 'picked', 'data-scroll': `picture ${group.name}`},
      picture.by.length > 0 && groupHeading(scene),
      [picture.note, group.note].map(note => note && callout('warning', prose(note))),
      problemsOf(group).slice(0, 5).map(problem => problemLine(store, problem)),
      ...drawers[meaning](scene));
  };
  const picked = chosen < 0 ? h('div', 'picked', missingGroup(route)) : drawn(groups[chosen]);
  if (groups.length === 1 && chosen === 0) return {element: picked};

  const prizesOf = (/** @type {Group} */ g) => g.lines?.map(line => line.prize.label ?? '').filter(Boolean) ?? [];
  const side = pickerSide(say('Search {count:# group|# groups}', {count: groups.length}), groups, chosen, route.q ?? '', {
    route: g => ({table: route.table, tab: meaning, group: g.name}),
    text: g => [g.local ?? g.name, g.label, ...prizesOf(g)].join(' '),
    content: g => {
      const severities = problemsOf(g).map(problem => problem.severity), errors = severities.filter(severity => severity === 'error').length;
      // A bare id says nothing, so such a group is shown with some of what it holds.
      const sample = !g.label && /^\d+$/.test(g.name) && h('span', 'soft id', prizesOf(g).slice(0, 3).join(', '));
      return [h('span', 'name', named(g), sample), problemBadge({errors, warnings: severities.length - errors})];
    },
  });
  return {element: h('div', 'picker', side, picked), mounted: revealChoice};
}

/** Returns the index of the group that an address names or whose row it names, or -1. @param {Group[]} groups @param {Route} route */
function chosenGroup(groups, {group, row}) {
  if (group !== undefined) return groups.findIndex(g => g.name === group || g.local === group);
  return row === undefined ? 0 : groups.findIndex(g => rowsOfGroup(g).includes(Number(row)));
}

/** @param {Route} route */
function missingGroup({table, group}) {
  if (group === undefined) return emptyState('search', say('That row is not drawn'), say('It has no part in this picture, or one of its cells cannot be read.'));
  return emptyState('search', say('No such group'), say('{table} has no group {group:quoted}.', {table, group}));
}

/** Names the group, after those that were drilled through to reach it. @param {Scene} scene */
function groupHeading({route, picture, group}) {
  const path = route.path?.split('\n') ?? [];
  const crumb = (/** @type {string} */ name, /** @type {number} */ i) => [
    link({...route, row: undefined, group: name, path: i ? path.slice(0, i).join('\n') : undefined}, '', shortName(picture.groups.find(g => g.name === name) ?? {name})),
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
