// @ts-check

/**
 * A view's element, and what to do once it is in the document.
 * @typedef {{element: HTMLElement, mounted?: () => void}} View
 */

const app = {
  /** @type {Store | undefined} */
  store: undefined,
  /** Counts renderings, so that a slow one gives way to a later. */
  turn: 0,
  /** Names what is shown. While it stays the same, so do the scroll positions. */
  page: '',
};

function isLive() {
  return !document.getElementById('part:summary');
}

async function start() {
  restoreTheme();
  addEventListener('hashchange', () => render());
  addEventListener('keydown', shortcut);
  byId('skip').addEventListener('click', () => byId('main').focus());
  if (isLive()) {
    listen();
    acceptDrops();
  } else {
    app.store = await Store.open('');
    await render();
  }
}

/** @param {Store} store @param {Route} route @returns {View | Promise<View>} */
function viewOf(store, route) {
  if (store.summary.broken || route.view === 'problems') return problemsView(store, route);
  if (route.view === 'sources') return sourcesView(store, route);
  if (route.table !== undefined) return tableView(store, route);
  return overview(store);
}

async function render() {
  const turn = ++app.turn, store = app.store, route = currentRoute();
  if (!store) return;
  try {
    const view = await viewOf(store, route);
    if (turn === app.turn) show(store, route, view);
  } catch (error) {
    complain(error);
  }
}

/** @param {unknown} error */
function complain(error) {
  if (error instanceof Outdated) return;
  notify('error', `This could not be shown: ${error instanceof Error ? error.message : error}`);
  console.error(error);
}

/** Swaps the view in, and keeps the reader's place. @param {Store} store @param {Route} route @param {View} view */
function show(store, route, view) {
  const page = JSON.stringify([route.view, route.table, route.tab, route.where, route.is]);
  const scrollers = () => [...document.querySelectorAll(page === app.page ? '[data-scroll]' : '#side [data-scroll]')];
  const offsets = new Map(scrollers().map(element => [element.getAttribute('data-scroll'), [element.scrollLeft, element.scrollTop]]));
  const focused = document.activeElement;

  drawSide(store, route);
  fill(byId('main'), view.element);
  document.body.classList.remove('menu-open');
  document.body.dataset.version = store.version;
  document.title = [store.summary.errors && `(${store.summary.errors})`, route.table && `${route.table} ·`, store.summary.title].filter(Boolean).join(' ');
  for (const element of scrollers()) {
    const [left, top] = offsets.get(element.getAttribute('data-scroll')) ?? [0, 0];
    element.scrollTo(left, top);
  }
  app.page = page;
  view.mounted?.();
  if (focused && !focused.isConnected) refocus(focused);
}

/** @param {Element} old */
function refocus(old) {
  const twin = old.id && document.getElementById(old.id) || byId('main');
  twin.focus({preventScroll: true});
  if (twin instanceof HTMLInputElement && old instanceof HTMLInputElement) twin.setSelectionRange(old.selectionStart, old.selectionEnd);
}

/** Presses the control that a key stands for. @param {KeyboardEvent} event */
function shortcut(event) {
  const typing = event.target instanceof HTMLInputElement;
  if (event.ctrlKey || event.metaKey || event.altKey || typing || byId('preview').hasAttribute('open')) return;
  const control = event.key === '/' ? document.getElementById('search') : document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) control.focus(); else control.click();
}

/** Shows a passing message. @param {'error'|'warning'|'good'} kind @param {...Child} children */
function notify(kind, ...children) {
  const toast = h('div', `toast ${kind}`, icon(kind), h('span', {}, ...children));
  fill(byId('notice'), toast);
  setTimeout(() => toast.remove(), kind === 'good' ? 2500 : 8000);
}
