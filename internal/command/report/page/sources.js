// @ts-check

/** A group that can give a prize. @typedef {{table: string, group: Group, line: Line}} Source */

/** Prizes are the same if they are one row; or, referring to none, if they have one name. @param {Prize} prize */
function prizeKey(prize) {
  if (prize.table >= 0) return `${prize.table}:${prize.row}`;
  return prize.opens ? groupKey(prize.opens.table, prize.opens.group) : `name:${prize.name}`;
}

/** @param {string} table @param {string} group */
function groupKey(table, group) {
  return `group:${table}:${group}`;
}

/** Returns the sources in one table's pool, by prize. @param {Store} store @param {number} index */
function sourcesIn(store, index) {
  return store.remembered(`sources/${index}`, async () => {
    /** @type {Map<string, Source[]>} */
    const byPrize = new Map();
    const groups = (await store.pictures(index)).find(picture => picture.meaning === 'pool')?.groups ?? [];
    for (const group of groups) {
      for (const line of group.lines ?? []) {
        const key = prizeKey(line.prize), sources = byPrize.get(key) ?? [];
        if (line.expected.value <= 0) continue;
        sources.push({table: store.summary.tables[index].name, group, line});
        byPrize.set(key, sources);
      }
    }
    return byPrize;
  });
}

/** @param {Store} store @param {(table: TableInfo) => boolean} isWanted */
function poolsWhere(store, isWanted) {
  return Promise.all(store.summary.tables.flatMap((table, index) => isWanted(table) ? [sourcesIn(store, index)] : []));
}

/** Returns a prize's sources, the likeliest first. @param {Map<string, Source[]>[]} pools @param {string} key */
function sourcesOf(pools, key) {
  const likelihood = (/** @type {Source} */ {line}) => line.chance?.value ?? Math.min(1, line.expected.value);
  return pools.flatMap(pool => pool.get(key) ?? []).sort((a, b) => likelihood(b) - likelihood(a));
}

/** @param {Store} store @param {number} table @param {number} row */
async function sourcesOfRow(store, table, row) {
  return sourcesOf(await poolsWhere(store, info => info.wins.includes(table)), prizeKey({name: '', table, row}));
}

/** @param {Source} source */
function sourceLink({table, group}) {
  return link({table, tab: 'pool', group: group.name}, 'plain', group.label ?? (group.name || table), group.name && h('span', 'soft id', table));
}

/** @param {Source[]} sources */
function sourcesTable(sources) {
  return figureTable(['Pool', '', '>Chance', '>1 in', '>Average'], sources, source => [
    sourceLink(source), source.line.chance && meter(source.line.chance.value), h('strong', {}, figureText(source.line.chance)),
    source.line.oneIn, figureText(source.line.expected)]);
}

/** @param {Store} store @param {Route} route @returns {Promise<View>} */
async function sourcesView(store, route) {
  const pools = await poolsWhere(store, table => table.wins.length > 0);
  const prizes = [...new Map(pools.flatMap(pool => [...pool].map(([key, [source]]) => [key, source.line.prize]))).values()];
  const title = h('header', 'page', h('h1', {}, 'Where does it come from?'));
  if (!prizes.length) return {element: h('div', 'frame', title, emptyState('gift', 'Nothing can be won yet', 'No pool has odds.'))};
  const tableOf = (/** @type {Prize} */ prize) => store.summary.tables[prize.table]?.name ?? '';
  const choices = prizes.map(prize => ({
    route: {view: 'sources', at: prizeKey(prize)}, text: `${prize.name} ${prize.label ?? ''} ${tableOf(prize)}`,
    content: [h('span', 'name', prize.label ?? prize.name), h('span', 'soft kind', tableOf(prize))],
  }));
  const chosen = Math.max(0, prizes.findIndex(prize => prizeKey(prize) === route.at)), prize = prizes[chosen];
  const sources = sourcesOf(pools, prizeKey(prize));
  const picked = h('div', 'picked',
    h('div', 'crumbs', h('h2', {}, named(prize)), prize.table >= 0 && link(rowRoute(store, prize.table, prize.row), 'action by', icon('table'), `Show in ${tableOf(prize)}`)),
    card(counted(sources.length, 'source'), 'in one opening of each', sourcesTable(sources)),
    sources.map(({table, group}) => {
      const further = sourcesOf(pools, groupKey(table, group.name));
      return further.length > 0 && card(`The group ${group.label ?? group.name} of ${table} comes from`, null, sourcesTable(further));
    }));
  return {
    element: h('div', 'frame', title, h('div', 'picker', pickerSide(`Search ${counted(prizes.length, 'prize')}`, choices, chosen, route.q ?? ''), picked)),
    mounted: revealChoice,
  };
}
