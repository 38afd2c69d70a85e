// @ts-check

/** A group that can give a prize. @typedef {{group: SourceGroup, odds: SourceOdds}} Source */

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
  const {tables} = store.summary, {key: [keyColumn], columns} = tables[table];
  const mayBeWon = (/** @type {TableInfo} */ info) => info.wins.includes(table) || info.winsTexts || info.wins.length > 0 && columns[keyColumn]?.targets.length > 0;
  if (!tables.some(mayBeWon)) return [];
  // A server works out just this row's, so that a save does not wait for those of every prize.
  const key = rowKey(table, row), origins = /** @type {Origins} */ (await store.part(isLive() ? `sources/${key}` : 'sources'));
  return sourcesOf(origins, origins.prizes[prizeAt(origins, key)]);
}

/** Returns the index of the prize that has a key, or -1. @param {Origins} origins @param {string} key */
function prizeAt({prizes, same}, key) {
  return prizes.findIndex(prize => prize.key === (same?.[key] ?? key));
}

/** @param {Source} source */
function sourceLink({group}) {
  const {table, name} = group;
  return link({table, tab: 'pool', group: name}, 'plain', name ? shortName(group) : table, name && h('span', 'soft id', table));
}

/** Returns a source's best figure, in a few words. @param {Source} source */
function sourceFigure({odds}) {
  if (odds.chance) return figureText(odds.chance);
  return h('span', {title: odds.note}, odds.expected ? say('{mean} on average', {mean: odds.expected.text}) : say('not known'));
}

/** @param {Source[]} sources */
function sourcesTable(sources) {
  return figureTable([say('Pool'), '', ...oddsHeadings()], sources, source => [
    sourceLink(source), source.odds.chance ? meter(source.odds.chance.value) : h('span', 'soft', source.odds.note), ...oddsCells(source.odds)]);
}

/** Says what may make a list of sources short, or their figures wrong. @param {Store} store @param {Origins} origins @param {Source[]} sources */
function sourceDoubts(store, {unread}, sources) {
  const listed = new Set(sources.map(source => source.group.table));
  const faulty = store.summary.tables.filter(info => info.errors > 0 && listed.has(info.name)).map(info => info.name);
  return [
    unread && say('Some prizes or rows of {tables:commas} cannot be read, so there may be more sources.', {tables: unread}),
    faulty.length > 0 && say('There are errors in {tables:commas}. These figures may change when they are fixed.', {tables: faulty}),
  ].map(doubt => doubt && callout('warning', doubt));
}

/** @param {Store} store @param {Origins} origins @param {PrizeOrigins} chosen @returns {Child[]} */
function prizeSources(store, origins, chosen) {
  const {prize, note} = chosen, sources = sourcesOf(origins, chosen), route = prizeRoute(store, prize);
  return [
    h('div', 'crumbs', h('h2', {}, named(prize)), route && link(route, 'action by', icon('table'), say('Show in {table}', {table: route.table}))),
    sourceDoubts(store, origins, sources),
    note ? h('p', 'soft', prose(note))
      : card(say('{count:# source|# sources}', {count: sources.length}), say('In one opening of each, by every way to it.'), sourcesTable(sources))];
}

/** @param {Store} store @param {Route} route @returns {Promise<View>} */
async function sourcesView(store, route) {
  const origins = /** @type {Origins} */ (await store.part('sources')), prizes = origins.prizes;
  const title = h('header', 'page', h('h1', {}, say('Where does it come from?')));
  if (!prizes.length) {
    return {element: h('div', 'frame', title, sourceDoubts(store, origins, []), emptyState('gift', say('Nothing can be won yet'), say('No pool has odds.')))};
  }
  const chosen = route.at === undefined ? 0 : prizeAt(origins, route.at);
  const picked = h('div', 'picked', ...chosen >= 0 ? prizeSources(store, origins, prizes[chosen])
    : [sourceDoubts(store, origins, []), emptyState('search', say('No source'), say('No pool gives the prize that this link names.'))]);
  const tableOf = (/** @type {Prize} */ prize) => prizeRoute(store, prize)?.table ?? '';
  const side = pickerSide(say('Search {count:# prize|# prizes}', {count: prizes.length}), prizes, chosen, route.q ?? '', {
    route: ({key}) => ({view: 'sources', at: key}),
    text: ({prize}) => [prize.local ?? prize.name, prize.label, tableOf(prize)].join(' '),
    content: ({prize}) => [h('span', 'name', shortName(prize)), h('span', 'soft kind', tableOf(prize))],
  });
  return {element: h('div', 'frame', title, h('div', 'picker', side, picked)), mounted: revealChoice};
}
