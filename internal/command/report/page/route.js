// @ts-check
// All that is chosen on the page is in its address, so links, Back and a refresh keep it.

/**
 * @typedef {object} Route
 * @property {string} [view] "problems", "search", "sources" or "texts"; without it or a table, the overview
 * @property {string} [table]
 * @property {string} [tab] "rows", "columns" or a meaning
 * @property {string} [q] the search
 * @property {string} [where] a column, whose cell `is` or refers to a text
 * @property {string} [is]
 * @property {string} [via] which of that column's targets it refers to
 * @property {string} [sort] a column's index, after "-" to descend
 * @property {string} [row]
 * @property {string} [column] the index of the column to bring into sight
 * @property {string} [group]
 * @property {string} [path] the groups that led here, one to a line
 * @property {string} [code]
 * @property {string} [in] the table that problems or texts are narrowed to
 * @property {string} [language] the one that translations are narrowed to, as they are to a `state`
 * @property {string} [state]
 * @property {string} [at] the chosen problem or prize, or the first text shown
 * @property {string} [problem] that problem's id, and `place` where it was, by which it is found again after a save
 * @property {string} [place]
 */

/** @returns {Route} */
function currentRoute() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Route} route */
function href(route) {
  return '#' + new URLSearchParams(/** @type {[string, string][]} */ (Object.entries(route).filter(([, value]) => value !== undefined)));
}

/** Notes a choice that the view has already shown. @param {Route} changes */
function remember(changes) {
  history.replaceState(history.state, '', href({...currentRoute(), ...changes}));
}

/** @param {Route} route @param {string | Attributes} attributes @param {...Child} children */
function link(route, attributes, ...children) {
  return h('a', {href: href(route), ...typeof attributes === 'string' ? {class: attributes || undefined} : attributes}, ...children);
}

/** @param {Store} store @param {number} table @param {number} row @param {number} column or -1 @returns {Route} */
function rowRoute(store, table, row, column = -1) {
  return {table: store.summary.tables[table].name, tab: 'rows', row: String(row), column: column < 0 ? undefined : String(column)};
}

/** A problem that is not listed leads to those of its kind. @param {Store} store @param {Problem} problem @returns {Route} */
function problemRoute(store, problem) {
  const at = store.summary.problems.indexOf(problem);
  if (at < 0) return {view: 'problems', in: store.summary.tables[problem.table].name, code: problem.code};
  return {view: 'problems', at: String(at), problem: problem.id, place: placeOf(problem)};
}

/** @param {Problem} problem */
function placeOf(problem) {
  return `${problem.code} ${problem.sheet} ${problem.cell}`;
}

/** @param {Named} thing */
function shortName({name, local, label}) {
  return label ?? local ?? (name || say('(blank)'));
}

/** Returns what players call a thing, with its id beside that. @param {Named} thing */
function named(thing) {
  const id = thing.local ?? thing.name;
  return thing.label && thing.label !== id ? [thing.label, h('span', 'soft id', id)] : shortName(thing);
}

/** @param {Store} store @param {Prize} prize @returns {Route | undefined} */
function prizeRoute(store, prize) {
  if (prize.opens) return {...prize.opens, tab: 'pool'};
  return prize.table < 0 ? undefined : rowRoute(store, prize.table, prize.row);
}

/** @param {Store} store @param {Prize} prize */
function prizeLink(store, prize) {
  const route = prizeRoute(store, prize);
  if (!route) return h('span', {}, named(prize));
  return prize.opens ? link(route, 'onward', named(prize), h('span', 'soft id', say('in {table}', {table: prize.opens.table})), icon('next')) : link(route, 'plain', named(prize));
}
