// @ts-check

/** A table's rows, searched and sorted, beside the chosen one. @param {Store} store @param {Route} route @param {Table} table @returns {Promise<View>} */
async function rowsView(store, route, table) {
  const info = table.info, cells = await Cells.of(store, table), problems = store.problemsIn(table.index);
  const where = info.columns.findIndex(column => column.name === route.where);
  const candidates = where < 0 ? table.allRows() : table.rowsWith(where, route.is ?? '', Number(route.via ?? -1));
  const drawer = h('aside', {class: 'drawer', hidden: true, 'aria-label': say('The chosen row'), 'data-scroll': 'drawer'});
  const tally = h('span', {class: 'soft tally', role: 'status'});
  const remark = h('div', {role: 'alert', hidden: true});
  let query = route.q ?? '', sort = route.sort ?? '', chosen = -1, sorted = candidates, search = new Search('');

  const open = async (/** @type {number} */ row) => {
    const parts = row < 0 ? [] : await rowDetail(store, cells, row, () => choose(-1));
    if (row === chosen) fill(drawer, ...parts).hidden = row < 0;
    // The drawer takes room from the grid.
    if (row === chosen && drawer.isConnected) grid.select(row);
  };
  const choose = (/** @type {number} */ row) => {
    remember({row: row < 0 ? undefined : String(row)});
    grid.select(chosen = row);
    if (row < 0) grid.element.focus();
    open(row).catch(complain);
  };
  const arrange = async () => {
    search.isDropped = true;
    const own = search = new Search(query), {rows, mistake, doubt, spare} = await own.run(cells, sorted), said = mistake ?? doubt ?? spare;
    if (own.isDropped) return;
    grid.show(rows, sort);
    fill(remark, said && queryMistake(said)).hidden = !said;
    if (mistake) tally.textContent = say('Not understood');
    else if (rows.length < info.rows) tally.textContent = say('{found:grouped} of {rows:# row|# rows}', {found: rows.length, rows: info.rows});
    else tally.textContent = say('{rows:# row|# rows}', {rows: info.rows});
  };
  // A search keeps the order, so typing never sorts.
  const sortRows = () => {
    const column = Math.abs(parseInt(sort));
    sorted = column < table.columns.length ? table.sorted(candidates, column, sort.startsWith('-') ? -1 : 1) : candidates;
    return arrange();
  };
  const grid = new Grid(cells, problems, choose, column => {
    sort = sort === `${column}` ? `-${column}` : sort === `-${column}` ? '' : `${column}`;
    remember({sort: sort || undefined});
    sortRows().catch(complain);
  });
  const box = searchBox(say('Search, or {column}=…', {column: info.columns[0].name}), query, text => {
    query = text;
    remember({q: text || undefined});
    grid.element.scrollTop = 0;
    arrange().catch(complain);
  });
  await sortRows();
  if (Number(route.row) < info.rows) await open(chosen = Number(route.row));

  const filter = where >= 0 && link({table: info.name, tab: 'rows'}, {class: 'chip', 'aria-current': true, title: say('Show all rows')},
    say('{column}: {value}', {column: route.where, value: route.is}), icon('close'));
  return {
    element: h('div', 'rows', h('div', 'toolbar', box, filter, tally), remark, h('div', 'beside', grid.element, drawer)),
    mounted: () => {
      grid.select(chosen);
      grid.revealColumn(Number(route.column));
    },
  };
}

/** How many of a row's referrers, or sources, are listed beside it. */
const drawerItems = 8;

/** @param {Store} store @param {Cells} cells @param {number} row @param {() => void} close @returns {Promise<Child[]>} */
async function rowDetail(store, cells, row, close) {
  const table = cells.table, {sheet, noun, name} = table.place(row);
  const place = noun === 'row' ? say('{sheet}, row {name}', {sheet, name})
    : noun === 'column' ? say('{sheet}, column {name}', {sheet, name}) : say('{sheet}, cell {name}', {sheet, name});
  const [referrers, sources, translations] = await Promise.all([
    referrersOf(store, table, row), sourcesOfRow(store, table.index, row), rowTranslations(store, table.index, row)]);
  return [
    h('header', {}, h('div', {}, h('h2', {}, table.title(row)), h('span', 'soft', place)),
      button({class: 'quiet', 'aria-label': say('Close'), 'aria-keyshortcuts': 'Escape'}, close, icon('close'))),
    store.problemsIn(table.index).get(row)?.map(problem => problemLine(store, problem)),
    h('dl', {}, table.columns.map((column, i) => [h('dt', {title: column.doc}, column.name), h('dd', {}, cells.draw(row, i))])),
    table.info.meanings.map(meaning => link({table: table.info.name, tab: meaning, row: String(row)}, 'action', icon(meaning), meaningWords()[meaning].see)),
    translations,
    sources.length > 0 && [h('h3', {}, say('Where it comes from')), h('ul', 'sources', sources.slice(0, drawerItems).map(source =>
      h('li', {}, sourceLink(source), h('span', 'number', sourceFigure(source)))))],
    sources.length > 0 && link({view: 'sources', at: rowKey(table.index, row)}, '', sources.length > drawerItems ? say('All {count:grouped} sources', {count: sources.length}) : say('In detail')),
    referrers && [h('h3', {}, say('What refers to it')), ...referrers.length ? referrers : [h('p', 'soft', say('Nothing.'))]],
  ];
}

/** Returns a list for each column that refers to a row; or null if none ever could. @param {Store} store @param {Table} table @param {number} row */
async function referrersOf(store, table, row) {
  const ways = store.summary.tables.flatMap((info, index) => info.columns.flatMap((column, at) =>
    column.targets.map((target, via) => ({index, at, via, target})).filter(way => way.target.table === table.index)));
  const lists = await Promise.all(ways.map(async ({index, at, via, target}) => {
    const other = await store.table(index), is = cellText(table.cell(row, target.column));
    const rows = is === '' ? [] : other.rowsWith(at, is, via), where = other.info.columns[at].name;
    return rows.length > 0 && h('div', 'referrers',
      link({table: other.info.name, tab: 'rows', where, is, via: String(via)}, 'all', `${other.info.name}.${where}`, h('span', 'soft', say('{rows:# row|# rows}', {rows: rows.length}))),
      !other.info.constants && h('div', 'chips', rows.slice(0, drawerItems).map(found => link(rowRoute(store, index, found), 'chip', other.title(found))),
        rows.length > drawerItems && h('span', 'soft', '…')));
  }));
  return ways.length ? lists.filter(Boolean) : null;
}
