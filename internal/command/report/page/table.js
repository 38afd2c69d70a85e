// @ts-check

/** Returns each meaning's title, and the words of a link to its picture. @returns {Record<Meaning, {title: string, see: string}>} */
function meaningWords() {
  return {
    pool: {title: say('Pool'), see: say('See its pool')},
    ladder: {title: say('Ladder'), see: say('See its ladder')},
    bands: {title: say('Bands'), see: say('See its bands')},
    chain: {title: say('Chain'), see: say('See its chain')},
    pity: {title: say('Pity'), see: say('See its pity')},
    exchange: {title: say('Exchanges'), see: say('See its exchange')},
  };
}

/** @param {Store} store @param {Route} route @returns {Promise<View>} */
async function tableView(store, route) {
  const index = store.summary.tables.findIndex(table => table.name === route.table);
  if (index < 0) return {element: h('div', 'sheet', emptyState('search', say('No such table'), say('The project has no table called {name}.', {name: route.table})))};
  const info = store.summary.tables[index];
  /** @type {Record<string, string>} */
  const titles = {
    ...Object.fromEntries(info.meanings.map(name => [name, meaningWords()[name].title])),
    rows: info.constants ? say('Values') : say('Rows'), columns: say('Rules'),
  };
  const tabs = Object.keys(titles);
  const tab = tabs.find(name => name === route.tab) ?? tabs[0];
  const meaning = info.meanings.find(name => name === tab);
  await store.spellOut(index);
  const view = meaning ? await pictureView(store, route, index, meaning)
    : tab === 'columns' ? rulesView(info)
      : await (info.constants ? constantsView : rowsView)(store, route, await store.table(index));

  const counts = info.errors ? problemCounts(info) : say('{warnings:# warning|# warnings}', {warnings: info.warnings});
  const element = h('div', 'frame',
    h('header', 'page', h('h1', {}, info.name), info.only && h('span', 'tag', say('{targets:commas} only', {targets: info.only})),
      info.errors + info.warnings > 0 && link({view: 'problems', in: info.name}, `tag ${info.errors ? 'error' : 'warning'}`, counts),
      h('span', 'soft where', info.sources.join(', '))),
    info.doc && h('p', 'soft lead', info.doc),
    h('nav', {class: 'tabs', 'aria-label': say('Views of the table')},
      tabs.map(name => link({table: info.name, tab: name}, {id: `tab-${name}`, 'aria-current': name === tab}, titles[name]))),
    view.element);
  return {element, mounted: view.mounted};
}

/** @param {Store} store @param {Route} route @param {Table} table @returns {Promise<View>} */
async function constantsView(store, route, table) {
  const cells = await Cells.of(store, table), problems = store.problemsIn(table.index).get(0) ?? [];
  const chosen = table.info.columns[Number(route.column)];
  const values = figureTable([say('Name'), say('Value'), say('Description')], table.info.columns, (column, i) => [
    h('strong', {}, column.name), h('span', {}, cells.draw(0, i)),
    [h('span', 'soft', column.doc), problems.filter(p => p.column === i).map(p => problemLine(store, p))]], column => column === chosen ? 'sought' : '');
  const more = /** @type {HTMLElement} */ (values.querySelector('button.more'));
  while (chosen && !values.querySelector('.sought') && !more.hidden) more.click();
  return {
    element: h('div', {class: 'picked', 'data-scroll': 'constants'}, problems.filter(p => p.column < 0).map(p => problemLine(store, p)), h('section', 'card', values)),
    mounted: () => values.querySelector('.sought')?.scrollIntoView({block: 'center'}),
  };
}

/** @param {Store} store @param {Problem} problem */
function problemLine(store, problem) {
  return link(problemRoute(store, problem), `callout ${problem.severity}`, icon(problem.severity), h('span', {}, prose(problem.message)));
}

/** An enum's value, coloured by its number; or, if it is called "green", green. @param {string} name @param {number} number */
function pill(name, number) {
  const element = h('span', `pill hue-${Math.abs(number) % hues}`, name);
  if (/^[a-z]+$/i.test(name) && CSS.supports('color', name)) element.style.setProperty('--hue', /^white$/i.test(name) ? 'darkgray' : name);
  return element;
}

/** Draws a table's cells, with each ref as a link that says what it refers to. */
class Cells {
  /** @param {Table} table @param {Map<number, Table>} targets */
  constructor(table, targets) {
    this.table = table;
    this.targets = targets;
  }

  /** @param {Store} store @param {Table} table */
  static async of(store, table) {
    const indexes = new Set(table.info.columns.flatMap(column => column.targets.map(target => target.table)));
    const tables = await Promise.all([...indexes].map(index => store.table(index)));
    return new Cells(table, new Map(tables.map(target => [target.index, target])));
  }

  /** @param {number} row @param {number} column @returns {Leaf[]} */
  draw(row, column) {
    const cell = this.table.cell(row, column), info = this.table.columns[column];
    if (Array.isArray(cell)) return cell.map(piece => this.piece(piece, info, cell.length > 1));
    if (cell === '') return [];
    if (info.targets.length) return [this.ref(String(cell), info.targets[0], true)];
    if (info.look === 'enum' && this.table.hasValue(row, column)) return [pill(String(cell), this.table.data.columns[column].order?.[row] ?? 0)];
    return [info.look === 'bool' && cell === 'false' ? h('span', 'soft', cell) : cell];
  }

  /** In a list, only a bare number needs its row's name beside it. @param {Piece} piece @param {ColumnInfo} info @param {boolean} isOneOfMany */
  piece(piece, info, isOneOfMany) {
    if (typeof piece === 'string') return /^[|:;,]$/.test(piece) ? h('span', 'separator', piece) : piece;
    return this.ref(piece[0], info.targets[piece[1]], !isOneOfMany || /^\d+$/.test(piece[0]));
  }

  /** Returns the name of the one row that a ref's text stands for, or "". @param {string} text @param {Target} target */
  label(text, target) {
    const table = /** @type {Table} */ (this.targets.get(target.table));
    const row = text === '' || target.column === table.info.group ? -1 : table.find(target.column, text);
    return row < 0 ? '' : table.label(row);
  }

  /** @param {string} text @param {Target} target @param {boolean} withLabel */
  ref(text, target, withLabel) {
    const table = /** @type {Table} */ (this.targets.get(target.table)), row = table.find(target.column, text);
    if (row === -1) return text;
    const name = table.info.name;
    if (target.column === table.info.group) return link({table: name, tab: 'pool', group: text}, 'ref', text);
    if (row < 0) return link({table: name, tab: 'rows', where: table.info.columns[target.column].name, is: text}, 'ref', text);
    const label = table.label(row);
    return link({table: name, tab: 'rows', row: String(row)}, {class: 'ref', title: label}, text, withLabel && label && label !== text && h('span', 'id', label));
  }
}
