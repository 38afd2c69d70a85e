// @ts-check

/** A table's rows, searched and sorted, beside the chosen one. @param {Store} store @param {Route} route @param {Table} table @returns {Promise<View>} */
async function rowsView(store, route, table) {
  const info = table.info, cells = await Cells.of(store, table), problems = store.problemsIn(table.index);
  const where = info.columns.findIndex(column => column.name === route.where);
  const candidates = where < 0 ? table.allRows() : table.rowsWith(where, route.is ?? '', Number(route.via ?? -1));
  const drawer = h('aside', {class: 'drawer', hidden: true, 'aria-label': 'The chosen row', 'data-scroll': 'drawer'});
  const tally = h('span', {class: 'soft tally', role: 'status'});
  let query = route.q ?? '', sort = route.sort ?? '', chosen = -1;

  const open = async (/** @type {number} */ row) => {
    const parts = row < 0 ? [] : await rowDetail(store, cells, row, () => choose(-1));
    if (row === chosen) fill(drawer, ...parts).hidden = row < 0;
  };
  const choose = (/** @type {number} */ row) => {
    remember({row: row < 0 ? undefined : String(row)});
    grid.select(chosen = row);
    if (row < 0) grid.element.focus();
    open(row).catch(complain);
  };
  const arrange = () => {
    const rows = table.search(candidates.slice(), query), column = Math.abs(parseInt(sort));
    grid.show(column < info.columns.length ? table.sort(rows, column, sort.startsWith('-') ? -1 : 1) : rows, sort);
    tally.textContent = (rows.length < info.rows ? `${grouped(rows.length)} of ` : '') + counted(info.rows, 'row');
  };
  const grid = new Grid(cells, problems, choose, column => {
    sort = sort === `${column}` ? `-${column}` : sort === `-${column}` ? '' : `${column}`;
    remember({sort: sort || undefined});
    arrange();
  });
  const search = searchBox(`Search, or ${info.columns[0].name}=…`, query, text => {
    query = text;
    remember({q: text || undefined});
    grid.element.scrollTop = 0;
    arrange();
  });
  arrange();
  if (Number(route.row) < info.rows) await open(chosen = Number(route.row));

  const filter = where >= 0 && link({table: info.name, tab: 'rows'}, {class: 'chip', 'aria-current': true, title: 'Show all rows'}, `${route.where}: ${route.is}`, icon('close'));
  return {
    element: h('div', 'rows', h('div', 'toolbar', search, filter, tally), h('div', 'beside', grid.element, drawer)),
    mounted: () => grid.select(chosen),
  };
}

/** How many of a row's referrers, or sources, are listed beside it. */
const drawerItems = 8;

/** @param {Store} store @param {Cells} cells @param {number} row @param {() => void} close @returns {Promise<Child[]>} */
async function rowDetail(store, cells, row, close) {
  const table = cells.table, place = table.place(row);
  const [referrers, sources] = await Promise.all([referrersOf(store, table, row), sourcesOfRow(store, table.index, row)]);
  return [
    h('header', {}, h('div', {}, h('h2', {}, table.title(row)), h('span', 'soft', `${place.sheet}, ${place.noun} ${place.name}`)),
      button({class: 'quiet', 'aria-label': 'Close', 'aria-keyshortcuts': 'Escape'}, close, icon('close'))),
    store.problemsIn(table.index).get(row)?.map(problem => problemLine(store, problem)),
    h('dl', {}, table.info.columns.map((column, i) => [h('dt', {title: column.doc}, column.name), h('dd', {}, cells.draw(row, i))])),
    table.info.meanings.map(meaning => link({table: table.info.name, tab: meaning, row: String(row)}, 'action', icon(meaning), `See its ${meaning}`)),
    sources.length > 0 && [h('h3', {}, 'Where it comes from'), h('ul', 'sources', sources.slice(0, drawerItems).map(source =>
      h('li', {}, sourceLink(source), h('span', 'number', sourceFigure(source)))))],
    sources.length > 0 && link({view: 'sources', at: rowKey(table.index, row)}, '', sources.length > drawerItems ? `All ${grouped(sources.length)} sources` : 'In detail'),
    referrers && [h('h3', {}, 'What refers to it'), ...referrers.length ? referrers : [h('p', 'soft', 'Nothing.')]],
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
      link({table: other.info.name, tab: 'rows', where, is, via: String(via)}, 'all', `${other.info.name}.${where}`, h('span', 'soft', counted(rows.length, 'row'))),
      !other.info.constants && h('div', 'chips', rows.slice(0, drawerItems).map(found => link(rowRoute(store, index, found), 'chip', other.title(found))),
        rows.length > drawerItems && h('span', 'soft', '…')));
  }));
  return ways.length ? lists.filter(Boolean) : null;
}
