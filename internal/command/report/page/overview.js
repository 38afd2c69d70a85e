// @ts-check

/** @param {Store} store @returns {View} */
function overview(store) {
  const summary = store.summary, tables = summary.tables;
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  const section = (/** @type {string} */ title, /** @type {TableInfo[]} */ list) =>
    list.length > 0 && [h('h2', 'section', title), h('div', 'tiles', list.map(tableTile))];
  return {
    element: h('div', {class: 'sheet', 'data-scroll': 'overview'},
      h('header', 'page', h('h1', {}, summary.title), summary.edition && h('span', 'tag', say('edition {name}', {name: summary.edition}))),
      verdict(summary, rows),
      summary.languages && [h('h2', 'section', say('Translations')), progressTiles(summary.languages, {})],
      section(say('Odds and curves'), tables.filter(table => table.meanings.length)),
      section(say('Other tables'), tables.filter(table => !table.meanings.length))),
  };
}

/** @param {{errors: number, warnings: number}} counts */
function problemCounts({errors, warnings}) {
  if (!errors) return say('No errors{? and {warnings:# warning|# warnings}}', {warnings});
  return say('{errors:# error|# errors}{? and {warnings:# warning|# warnings}}', {errors, warnings});
}

/** @param {Summary} summary @param {number} rows */
function verdict(summary, rows) {
  const kind = summary.errors ? 'error' : summary.warnings ? 'warning' : 'good';
  return h('div', `verdict ${kind}`, icon(kind),
    h('div', {}, h('strong', {}, problemCounts(summary)),
      h('span', {}, say('Checked {rows:# row|# rows} in {tables:# table|# tables}.', {rows, tables: summary.tables.length})),
      summary.excused > 0 && h('span', {}, say('The baseline excuses {faults:# known fault|# known faults}.', {faults: summary.excused})),
      isLive() && h('span', 'if-offline', say('That was before the server stopped.'))),
    summary.problems.length > 0 && link({view: 'problems'}, 'action', say('Walk through them'), icon('next')));
}

/** @param {TableInfo} table */
function tableTile(table) {
  const size = table.constants ? say('{count:# constant|# constants}', {count: table.columns.length}) : say('{rows:# row|# rows}', {rows: table.rows});
  return link({table: table.name}, 'tile',
    h('span', `mark hue-${table.meanings.length ? Object.keys(meaningWords()).indexOf(table.meanings[0]) : 'none'}`, tableIcon(table)),
    h('span', 'name', h('strong', {}, table.name), h('span', 'soft', [...table.meanings.map(meaning => meaningWords()[meaning].title), size].join(' · '))),
    problemBadge(table),
    table.doc && h('p', 'soft', table.doc));
}
