// @ts-check

/** @param {Store} store @param {Route} route */
function drawSide(store, route) {
  const summary = store.summary;
  /** @param {Route} to @param {SVGElement} mark @param {string} text @param {Child} badge */
  const item = (to, mark, text, badge) => {
    const isHere = summary.broken ? to.view === 'problems' : to.view === route.view && to.table === route.table;
    return link(to, {id: `side${href(to)}`, class: 'item', title: text, 'aria-keyshortcuts': to.view === 'search' && '/', 'aria-current': isHere && 'page'}, mark, h('span', 'name', text), badge);
  };
  const toggleMenu = () => menu.setAttribute('aria-expanded', String(document.body.classList.toggle('menu-open')));
  const menu = button({class: 'quiet menu', 'aria-label': say('Menu'), 'aria-expanded': 'false'}, toggleMenu, icon('menu'));
  fill(byId('side'),
    h('div', 'brand', h('span', 'logo', icon('logo')),
      h('div', 'name', h('strong', {}, summary.title), h('span', 'soft', summary.edition ? say('edition {name}', {name: summary.edition}) : 'rulesheet')),
      link({view: 'problems'}, {class: 'menu', 'aria-label': say('Problems')}, problemBadge(summary)), menu),
    h('nav', {'data-scroll': 'side', 'aria-label': say('Pages')},
      item({}, icon('home'), say('Overview'), null),
      item({view: 'problems'}, icon(summary.errors ? 'error' : summary.warnings ? 'warning' : 'good'), say('Problems'), problemBadge(summary)),
      summary.tables.length > 0 && item({view: 'search'}, icon('search'), say('Search'), null),
      summary.tables.some(table => table.wins.length) && item({view: 'sources'}, icon('gift'), say('Where from?'), null),
      summary.languages && item({view: 'texts'}, icon('globe'), say('Translations'), null),
      summary.tables.length > 0 && h('h2', {}, say('Tables')),
      summary.tables.map(table => item({table: table.name}, tableIcon(table), table.name, problemBadge(table)))),
    h('footer', {},
      isLive() && button({id: 'try', class: 'quiet'}, chooseFile, icon('upload'), say('Try a file')),
      isLive() && h('span', 'link-state', h('span', 'on', say('Live')), h('span', 'off', say('Offline'))),
      button({id: 'theme', class: 'quiet', 'aria-label': say('Light or dark'), title: say('Light or dark')}, toggleTheme, icon('theme'))));
}

/** @param {{errors: number, warnings: number}} counts */
function problemBadge({errors, warnings}) {
  const title = say('{errors:# error|# errors}, {warnings:# warning|# warnings}', {errors, warnings});
  return errors + warnings > 0 && h('span', {class: `count ${errors ? 'error' : 'warning'}`, title}, grouped(errors + warnings));
}

const themeKey = 'rulesheet-theme';

function toggleTheme() {
  const root = document.documentElement;
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  root.dataset.theme = isDark ? 'light' : 'dark';
  try {
    localStorage.setItem(themeKey, root.dataset.theme);
  } catch {
    // Where storage is forbidden, the choice lasts until the page is closed.
  }
}

function restoreTheme() {
  try {
    const theme = localStorage.getItem(themeKey);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // The system's theme stands.
  }
}
