// @ts-check

/** A group that can give a prize. @typedef {{group: SourceGroup, odds: SourceOdds}} Source */

/** @param {Store} store */
function originsOf(store) {
  return /** @type {Promise<Origins>} */ (store.part('sources'));
}

/** @param {Origins} origins @param {PrizeOrigins | undefined} prize @returns {Source[]} */
function sourcesOf(origins, prize) {
  return prize?.sources.map(([group, odds]) => ({group: origins.groups[group], odds: origins.odds[odds]})) ?? [];
}

/** @param {number} table @param {number} row */
function rowKey(table, row) {
  return `${table}:${row}`;
}

/** @param {Store} store @param {number} table @param {number} row */
async function sourcesOfRow(store, table, row) {
  if (!store.summary.tables.some(info => info.wins.includes(table))) return [];
  const origins = await originsOf(store), key = rowKey(table, row);
  return sourcesOf(origins, origins.prizes.find(prize => prize.key === key));
}

/** @param {Source} source */
function sourceLink({group: {table, name, label}}) {
  return link({table, tab: 'pool', group: name}, 'plain', label ?? (name || table), name && h('span', 'soft id', table));
}

/** Returns a source's best figure, in a few words. @param {Source} source */
function sourceFigure({odds}) {
  if (odds.chance) return figureText(odds.chance);
  return h('span', {title: odds.note}, odds.expected ? `${odds.expected.text} on average` : 'not known');
}

/** @param {Source[]} sources */
function sourcesTable(sources) {
  return figureTable(['Pool', '', '>Chance', '>1 in', '>Average'], sources, source => [
    sourceLink(source), source.odds.chance ? meter(source.odds.chance.value) : h('span', 'soft', source.odds.note),
    h('strong', {}, figureText(source.odds.chance)), source.odds.oneIn, figureText(source.odds.expected)]);
}

/** @param {Store} store @param {Route} route @returns {Promise<View>} */
async function sourcesView(store, route) {
  const origins = await originsOf(store), prizes = origins.prizes;
  const title = h('header', 'page', h('h1', {}, 'Where does it come from?'));
  if (!prizes.length) return {element: h('div', 'frame', title, emptyState('gift', 'Nothing can be won yet', 'No pool has odds.'))};
  const tableOf = (/** @type {Prize} */ prize) => store.summary.tables[prize.table]?.name ?? '';
  const choices = prizes.map(({key, prize}) => ({
    route: {view: 'sources', at: key}, text: `${prize.name} ${prize.label ?? ''} ${tableOf(prize)}`,
    content: [h('span', 'name', prize.label ?? prize.name), h('span', 'soft kind', tableOf(prize))],
  }));
  const chosen = Math.max(0, prizes.findIndex(({key}) => key === route.at)), {prize, note} = prizes[chosen];
  const sources = sourcesOf(origins, prizes[chosen]);
  const picked = h('div', 'picked',
    h('div', 'crumbs', h('h2', {}, named(prize)), prize.table >= 0 && link(rowRoute(store, prize.table, prize.row), 'action by', icon('table'), `Show in ${tableOf(prize)}`)),
    note ? h('p', 'soft', note) : card(counted(sources.length, 'source'), 'in one opening of each, by every way to it', sourcesTable(sources)));
  return {
    element: h('div', 'frame', title, h('div', 'picker', pickerSide(`Search ${counted(prizes.length, 'prize')}`, choices, chosen, route.q ?? ''), picked)),
    mounted: revealChoice,
  };
}
