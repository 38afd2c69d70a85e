// @ts-check

const problemsOnAPage = 150;

/** The problems in a list, and the chosen one in its grid. @param {Store} store @param {Route} route @returns {View} */
function problemsView(store, route) {
  const summary = store.summary, all = summary.problems;
  if (!all.length) return {element: h('div', 'sheet', noProblems())};
  const list = h('div', {id: 'problem-list', class: 'picker-list', role: 'listbox', tabindex: 0, 'aria-label': say('Problems'), 'data-scroll': 'problems'});
  const detail = h('div', {class: 'picked', 'aria-live': 'polite'}), chips = h('div', 'chips'), position = h('span', 'soft position');
  const table = summary.tables.findIndex(info => info.name === route.in);
  const inTable = table < 0 ? all : all.filter(problem => problem.table === table);
  const code = inTable.some(problem => kindOf(problem) === route.code) ? route.code : undefined;
  let shown = all, at = 0, more = h('button');

  const choose = (/** @type {number} */ index) => {
    at = Math.max(0, Math.min(index, shown.length - 1));
    while (!more.hidden && !list.querySelector(`#problem-${at}`)) more.click();
    list.querySelector('[aria-selected]')?.removeAttribute('aria-selected');
    const problem = shown[at], option = list.querySelector(`#problem-${at}`);
    position.textContent = option && say('{at:grouped} of {count:grouped}', {at: at + 1, count: shown.length});
    if (!option) return fill(detail, inTable.length ? emptyState('search', say('Nothing matches'), say('Try fewer words.'))
      : emptyState('good', say('No problems in {table}', {table: route.in}), say('Other tables have some.')));
    option.setAttribute('aria-selected', 'true');
    option.scrollIntoView({block: 'nearest'});
    list.setAttribute('aria-activedescendant', option.id);
    if (!summary.broken) remember(problemRoute(store, problem));
    fill(detail, problemDetail(problem, problemLinks(store, problem)));
    return revealFault(detail);
  };
  const filter = (/** @type {string} */ query) => {
    const matches = matcher(query);
    const found = inTable.filter(p => matches([p.sheet, p.cell, p.code, p.message, p.edition, summary.tables[p.table]?.name].join(' ')));
    shown = found.filter(problem => !code || kindOf(problem) === code);
    fill(chips, kindChips(inTable, found, {view: 'problems', in: route.in, q: query || undefined, code}));
    const options = h('div', {role: 'presentation'});
    more = paged(options, shown, (problem, i) => [
      ...problem.sheet === shown[i - 1]?.sheet ? [] : [h('div', {class: 'heading', role: 'presentation'}, problem.sheet)],
      problemOption(problem, i, () => choose(i))], problemsOnAPage);
    fill(list, options, more);
  };
  steer(list, step => choose(at + step));
  const search = searchBox(say('Search the problems'), route.q ?? '', query => {
    remember({q: query || undefined});
    filter(query);
    choose(0);
  });
  filter(summary.broken ? '' : route.q ?? '');

  const counts = summary.tables[table] ?? summary;
  const unlisted = counts.errors + counts.warnings + (table < 0 ? summary.excused - all.length : -inTable.filter(p => p.severity !== 'excused').length);
  const element = h('div', 'frame',
    h('header', 'page', h('h1', {}, summary.broken ? say('The project file has a mistake') : problemCounts(counts)), tableChoice(summary, table),
      h('div', 'stepper', position,
        button({id: 'previous', 'aria-label': say('Previous problem'), title: say('Previous (k)'), 'aria-keyshortcuts': 'k'}, () => choose(at - 1), icon('previous')),
        button({id: 'next', 'aria-label': say('Next problem'), title: say('Next (j)'), 'aria-keyshortcuts': 'j'}, () => choose(at + 1), icon('next')))),
    chips,
    unlisted > 0 && h('p', 'note', prose(say(
      '{count:# more of the same kinds is|# more of the same kinds are} not listed, but marked in the tables. `rulesheet check --all` prints every one.', {count: unlisted}))),
    h('div', 'picker wide', h('div', 'picker-side', search, list), detail));
  const mounted = () => {
    const again = sameProblem(all, route);
    if (again && shown.includes(again)) return choose(shown.indexOf(again));
    const later = new Set(all.slice(Number(route.at ?? 0))), next = shown.findIndex(problem => later.has(problem));
    choose(next < 0 ? shown.length - 1 : next);
    if (route.problem && !again && !summary.broken && shown.length) detail.prepend(h('p', 'note gone', say('The problem that you were reading is no longer reported. Here is another.')));
  };
  return {element, mounted};
}

function noProblems() {
  const element = emptyState('good', say('No problems'), say('Every sheet passes every check.'));
  if (isLive()) element.append(h('p', 'if-offline', say('That was before the server stopped.')));
  return element;
}

/** Finds the problem that a route named, although a save may have moved it or changed its value. @param {Problem[]} problems @param {Route} route */
function sameProblem(problems, route) {
  const topic = (/** @type {string} */ id) => id.split('.')[0];
  const likeness = (/** @type {Problem} */ p) => 4 * Number(p.id === route.problem) + 2 * Number(placeOf(p) === route.place) + Number(topic(p.id) === topic(route.problem ?? ''));
  const candidates = problems.map((problem, i) => ({problem, likeness: likeness(problem), distance: Math.abs(i - Number(route.at))}));
  return candidates.filter(c => c.likeness > 0).sort((a, b) => b.likeness - a.likeness || a.distance - b.distance)[0]?.problem;
}

/** Narrows the problems to one table. @param {Summary} summary @param {number} chosen */
function tableChoice(summary, chosen) {
  const faulty = new Set(summary.problems.map(problem => problem.table)), tables = summary.tables.filter((_, i) => faulty.has(i) || i === chosen);
  const option = (/** @type {TableInfo} */ table) => /** @type {[string, string]} */ (
    [table.name, say('{table}{? ({count:grouped})}', {table: table.name, count: table.errors + table.warnings})]);
  const select = dropdown(say('Table'), [['', say('All tables')], ...tables.map(option)], summary.tables[chosen]?.name ?? '', name => {
    const {q, code} = currentRoute();
    location.hash = href({view: 'problems', in: name || undefined, q, code});
  });
  select.id = 'problem-table';
  return tables.length > 0 && select;
}

/** @param {Problem} problem */
function kindOf(problem) {
  return problem.severity === 'excused' ? 'excused' : problem.code;
}

/** A chip for each kind, which counts those that the search found. @param {Problem[]} problems @param {Problem[]} found @param {Route} route */
function kindChips(problems, found, route) {
  const kinds = [...new Set(problems.map(kindOf))];
  const chip = (/** @type {string | undefined} */ code) => link({...route, code}, {id: `kind-${code}`, class: 'chip', 'aria-current': code === route.code},
    code === 'excused' ? say('excused') : code ?? say('All'), h('span', 'soft', grouped(found.filter(p => !code || kindOf(p) === code).length)));
  return kinds.length > 1 && [undefined, ...kinds].map(chip);
}

/** @param {Problem} problem @param {number} index @param {() => void} choose */
function problemOption(problem, index, choose) {
  const option = h('div', {id: `problem-${index}`, role: 'option', class: `option problem ${problem.severity}`}, icon(problem.severity),
    h('div', {}, h('div', {}, h('strong', {}, problem.cell || say('The file')), h('span', 'soft id', problem.code)), h('p', {}, problem.message.replaceAll('`', ''))));
  option.addEventListener('click', choose);
  return option;
}

/** Lets the arrow keys move through a list. @param {HTMLElement} element @param {(step: number) => void} move */
function steer(element, move) {
  /** @type {Record<string, number>} */
  const steps = {ArrowDown: 1, ArrowUp: -1, PageDown: 15, PageUp: -15, End: Infinity, Home: -Infinity};
  element.addEventListener('keydown', event => {
    if (!steps[event.key]) return;
    event.preventDefault();
    move(steps[event.key]);
  });
}

/** @param {Store} store @param {Problem} problem */
function problemLinks(store, problem) {
  if (problem.row < 0) return [];
  const table = store.summary.tables[problem.table];
  const meaning = table.meanings.find(name => problem.code.startsWith(name));
  return [
    link(rowRoute(store, problem.table, problem.row, problem.column), 'action', icon('table'), say('Show in {table}', {table: table.name})),
    meaning && link({table: table.name, tab: meaning, row: String(problem.row)}, 'action', icon(meaning), meaningWords()[meaning].see)];
}

/** @param {Problem} problem @param {Leaf[]} links */
function problemDetail(problem, links) {
  const severity = {error: say('error'), warning: say('warning'), excused: say('excused')}[problem.severity];
  return h('article', `card detail ${problem.severity}`,
    h('header', {}, h('span', `tag ${problem.severity}`, `${severity} · ${problem.code}`),
      problem.fresh && h('span', 'tag', say('new')), problem.edition && h('span', 'tag', say('only in {edition}', {edition: problem.edition})),
      h('span', 'soft where', problem.sheet, problem.cell && h('strong', {}, problem.cell))),
    h('h2', 'message', prose(problem.message)),
    problem.grid && excerptGrid(problem.grid),
    problem.hint && h('div', 'hint', h('strong', {}, say('What to do')), h('p', {}, prose(problem.hint))),
    problem.elsewhere && h('ul', 'soft', problem.elsewhere.map(text => h('li', {}, text))),
    links.length > 0 && h('footer', {}, links));
}

/** @param {Excerpt} grid */
function excerptGrid(grid) {
  /** @type {Record<string, string>} */
  const marks = {f: 'fault', r: 'related'};
  const body = grid.rows.map((row, i) => [
    i > 0 && row.number > grid.rows[i - 1].number + 1 && h('tr', 'skipped', h('th', {}, '⋮'), h('td', {colspan: row.cells.length})),
    h('tr', row.header ? 'names' : '', h('th', {scope: 'row'}, row.number),
      row.cells.map((text, col) => h('td', {class: marks[row.marks[col]], title: text}, text)),
      row.note && h('td', 'aside', `← ${row.note}`))]);
  const letters = grid.letters && h('thead', {}, h('tr', {}, h('td'), grid.letters.map(letter => h('th', {scope: 'col'}, letter))));
  return h('div', {class: grid.letters ? 'excerpt' : 'excerpt source', tabindex: 0}, h('table', {}, letters, h('tbody', {}, body)));
}

/** Scrolls each excerpt to its faulty cell. @param {HTMLElement} holder */
function revealFault(holder) {
  for (const excerpt of holder.querySelectorAll('.excerpt')) {
    const fault = excerpt.querySelector('.fault')?.getBoundingClientRect(), frame = excerpt.getBoundingClientRect();
    if (fault) excerpt.scrollBy(Math.max(0, Math.min(fault.right + 40 - frame.right, fault.left - frame.left - 60)), Math.max(0, fault.bottom + 60 - frame.bottom));
  }
}
