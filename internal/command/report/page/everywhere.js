// @ts-check

/** How many of a table's rows a search of all tables shows. */
const rowsOfEach = 5;

/** One search across all tables. @param {Store} store @param {Route} route @returns {Promise<View>} */
async function everywhereView(store, route) {
  const results = h('div', {class: 'picked', 'data-scroll': 'everywhere'}), tally = h('span', {class: 'soft tally', role: 'status'});
  let search = new Search('');
  const find = async (/** @type {string} */ query) => {
    search.isDropped = true;
    const own = search = new Search(query), answers = [];
    for (const index of own.query ? store.summary.tables.keys() : []) {
      const cells = await Cells.of(store, await store.table(index));
      answers.push({cells, ...await own.run(cells, cells.table.allRows())});
    }
    if (own.isDropped) return;
    const hits = answers.filter(answer => answer.rows.length), rows = hits.reduce((sum, hit) => sum + hit.rows.length, 0);
    const named = own.query ? tablesNamed(store, query) : [];
    // A table that lacks a condition's column doubts it. That counts only if they all do.
    const mistake = answers.find(answer => answer.mistake)?.mistake ??
      (answers.every(answer => answer.doubt) ? answers[0]?.doubt : answers.find(answer => answer.spare)?.spare);
    tally.textContent = own.query && say('{rows:# row|# rows} in {tables:# table|# tables}', {rows, tables: hits.length});
    const cards = h('div', 'stack'), more = paged(cards, hits, hit => hitsCard(store, hit.cells, hit.rows, own.query), 20);
    fill(results, named.length > 0 && h('div', 'chips', named), !rows && mistake && queryMistake(mistake), cards, more,
      !own.query && emptyState('search', say('Search all tables'), say('Type a name, an id or a note, or a condition such as price>=100.')));
  };
  const box = searchBox(say('Search all tables'), route.q ?? '', query => {
    remember({q: query || undefined});
    results.scrollTop = 0;
    find(query).catch(complain);
  });
  await find(route.q ?? '');
  return {
    element: h('div', 'frame', h('header', 'page', h('h1', {}, say('Search'))), h('div', 'toolbar', box, tally), results),
    mounted: () => route.q || byId('search').focus(),
  };
}

/** Links to the tables, and the constants, whose own names match. @param {Store} store @param {string} query */
function tablesNamed(store, query) {
  const matches = matcher(query);
  return store.summary.tables.flatMap(table => [
    ...matches(table.name) ? [link({table: table.name}, 'chip', tableIcon(table), table.name)] : [],
    ...table.columns.flatMap((column, i) => table.constants && matches(column.name)
      ? [link({table: table.name, column: String(i)}, 'chip', tableIcon(table), `${table.name}.${column.name}`)] : []),
  ]).slice(0, 30);
}

/** A table's first rows that were found, each with the cells that the query speaks of. @param {Store} store @param {Cells} cells @param {number[]} rows @param {string} query */
function hitsCard(store, cells, rows, query) {
  const table = cells.table, pieces = query.split(conditionPattern(table));
  const compared = pieces.filter((_, i) => i % 3 === 1).map(name => columnCalled(table, name));
  const tests = pieces.filter((_, i) => i % 3 === 0).flatMap(wordsOf).map(word => wordTests(cells, unquoted(word)));
  const hit = (/** @type {number} */ row) => {
    const columns = [...table.columns.keys()].filter(i => compared.includes(i) || !(compared.length && table.info.constants) && tests.some(test => test[i](row)));
    return h('li', {}, link(rowRoute(store, table.index, row, columns[0]), '', table.info.constants ? table.info.name : table.title(row)),
      h('span', {}, columns.slice(0, 4).map(i => h('span', 'cell-change', h('span', 'soft', `${table.columns[i].name} `), cells.draw(row, i)))));
  };
  return card(table.info.name, link({table: table.info.name, tab: 'rows', q: query}, 'all', say('{rows:Show the row|Show all # rows}', {rows: rows.length})),
    h('ul', 'hits', rows.slice(0, rowsOfEach).map(hit)));
}

/** @param {string} text */
function queryMistake(text) {
  return callout('warning', prose(text), 'misread');
}
