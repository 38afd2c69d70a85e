// @ts-check

/** @param {Store} store @returns {View} */
function overview(store) {
  const summary = store.summary, tables = summary.tables;
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  const section = (/** @type {string} */ title, /** @type {TableInfo[]} */ list) =>
    list.length > 0 && [h('h2', 'section', title), h('div', 'tiles', list.map(tableTile))];
  return {
    element: h('div', {class: 'sheet', 'data-scroll': 'overview'},
      h('header', 'page', h('h1', {}, summary.title), summary.edition && h('span', 'tag', `edition ${summary.edition}`)),
      verdict(summary, say('Checked {rows:# row|# rows} in {tables:# table|# tables}.', {rows, tables: tables.length})),
      section('Odds and curves', tables.filter(table => table.meanings.length)),
      section('Other tables', tables.filter(table => !table.meanings.length))),
  };
}

/** @param {{errors: number, warnings: number}} counts */
function problemCounts({errors, warnings}) {
  return (errors ? counted(errors, 'error') : 'No errors') + (warnings ? ` and ${counted(warnings, 'warning')}` : '');
}

/** @param {Summary} summary @param {string} extent */
function verdict(summary, extent) {
  const kind = summary.errors ? 'error' : summary.warnings ? 'warning' : 'good';
  const excused = summary.excused ? ` The baseline excuses ${counted(summary.excused, 'known fault')}.` : '';
  return h('div', `verdict ${kind}`, icon(kind),
    h('div', {}, h('strong', {}, problemCounts(summary)), h('span', {}, extent + excused)),
    summary.problems.length > 0 && link({view: 'problems'}, 'action', 'Walk through them', icon('next')));
}

/** @param {TableInfo} table */
function tableTile(table) {
  const size = table.constants ? counted(table.columns.length, 'constant') : counted(table.rows, 'row');
  return link({table: table.name}, 'tile',
    h('span', `mark hue-${table.meanings.length ? Object.keys(meaningTitles).indexOf(table.meanings[0]) : 'none'}`, tableIcon(table)),
    h('span', 'name', h('strong', {}, table.name), h('span', 'soft', [...table.meanings, size].join(' · '))),
    problemBadge(table),
    table.doc && h('p', 'soft', table.doc));
}
