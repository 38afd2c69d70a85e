// @ts-check

/** The problems in a list, and the chosen one in its grid. @param {Store} store @param {Route} route @returns {View} */
function problemsView(store, route) {
  const summary = store.summary, all = summary.problems;
  if (!all.length) return {element: h('div', 'sheet', emptyState('good', 'No problems', 'Every sheet passes every check.'))};
  const list = h('div', {id: 'problem-list', class: 'picker-list', role: 'listbox', tabindex: 0, 'aria-label': 'Problems', 'data-scroll': 'problems'});
  const detail = h('div', {class: 'picked', 'aria-live': 'polite'});
  const code = all.some(problem => kindOf(problem) === route.code) ? route.code : undefined;
  let shown = all, at = 0;

  const choose = (/** @type {number} */ index) => {
    at = Math.max(0, Math.min(index, shown.length - 1));
    list.querySelector('[aria-selected]')?.removeAttribute('aria-selected');
    const problem = shown[at], option = list.querySelector(`#problem-${at}`);
    if (!option) return fill(detail, emptyState('search', 'Nothing matches', 'Try fewer words.'));
    option.setAttribute('aria-selected', 'true');
    option.scrollIntoView({block: 'nearest'});
    list.setAttribute('aria-activedescendant', option.id);
    position.textContent = `${grouped(at + 1)} of ${grouped(shown.length)}`;
    if (!summary.broken) remember({at: String(all.indexOf(problem))});
    fill(detail, problemDetail(problem, problemLinks(store, problem)));
    return revealFault(detail);
  };
  const filter = (/** @type {string} */ query) => {
    const matches = matcher(query);
    shown = all.filter(p => (!code || kindOf(p) === code) && matches(`${p.sheet} ${p.cell} ${p.code} ${p.message} ${p.edition ?? ''}`));
    fill(list, shown.map((problem, i) => [
      problem.sheet !== shown[i - 1]?.sheet && h('div', {class: 'heading', role: 'presentation'}, problem.sheet),
      problemOption(problem, i, () => choose(i))]));
  };
  steer(list, step => choose(at + step));
  const position = h('span', 'soft position');
  const search = searchBox('Search the problems', route.q ?? '', query => {
    remember({q: query || undefined});
    filter(query);
    choose(0);
  });
  filter(summary.broken ? '' : route.q ?? '');

  const total = summary.errors + summary.warnings + summary.excused;
  const element = h('div', 'frame',
    h('header', 'page', h('h1', {}, summary.broken ? 'The project file has a mistake' : problemCounts(summary)),
      h('div', 'stepper', position,
        button({id: 'previous', 'aria-label': 'Previous problem', title: 'Previous (k)', 'aria-keyshortcuts': 'k'}, () => choose(at - 1), icon('previous')),
        button({id: 'next', 'aria-label': 'Next problem', title: 'Next (j)', 'aria-keyshortcuts': 'j'}, () => choose(at + 1), icon('next')))),
    kindChips(all, code),
    total > all.length && h('p', 'note', `${grouped(total - all.length)} more of the same kinds are not listed. `, prose('`rulesheet check --all` prints them.')),
    h('div', 'picker wide', h('div', 'picker-side', search, list), detail));
  return {element, mounted: () => choose(shown.indexOf(all[Math.min(Number(route.at ?? 0), all.length - 1)]))};
}

/** @param {Problem} problem */
function kindOf(problem) {
  return problem.severity === 'excused' ? 'excused' : problem.code;
}

/** @param {Problem[]} problems @param {string | undefined} chosen */
function kindChips(problems, chosen) {
  const kinds = [...new Set(problems.map(kindOf))];
  const chip = (/** @type {string | undefined} */ code, /** @type {number} */ count) =>
    link({view: 'problems', code}, {id: `kind-${code}`, class: 'chip', 'aria-current': code === chosen}, code ?? 'All', h('span', 'soft', grouped(count)));
  return kinds.length > 1 && h('div', 'chips', chip(undefined, problems.length), kinds.map(code => chip(code, problems.filter(p => kindOf(p) === code).length)));
}

/** @param {Problem} problem @param {number} index @param {() => void} choose */
function problemOption(problem, index, choose) {
  const option = h('div', {id: `problem-${index}`, role: 'option', class: `option problem ${problem.severity}`}, icon(problem.severity),
    h('div', {}, h('div', {}, h('strong', {}, problem.cell || 'The file'), h('span', 'soft id', problem.code)), h('p', {}, problem.message.replaceAll('`', ''))));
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
    link(rowRoute(store, problem.table, problem.row), 'action', icon('table'), `Show in ${table.name}`),
    meaning && link({table: table.name, tab: meaning, row: String(problem.row)}, 'action', icon(meaning), `See the ${meaning}`)];
}

/** @param {Problem} problem @param {Leaf[]} links */
function problemDetail(problem, links) {
  return h('article', `card detail ${problem.severity}`,
    h('header', {}, h('span', `tag ${problem.severity}`, `${problem.severity} · ${problem.code}`),
      problem.fresh && h('span', 'tag', 'new'), problem.edition && h('span', 'tag', `only in ${problem.edition}`),
      h('span', 'soft where', problem.sheet, problem.cell && h('strong', {}, problem.cell))),
    h('h2', 'message', prose(problem.message)),
    problem.grid && excerptGrid(problem.grid),
    problem.hint && h('div', 'hint', h('strong', {}, 'What to do'), h('p', {}, prose(problem.hint))),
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
