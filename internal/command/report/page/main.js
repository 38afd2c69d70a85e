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
  if (route.view === 'texts') return textsView(store, route);
  if (route.view === 'search') return everywhereView(store, route);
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
  notify('error', say('This could not be shown: {cause}', {cause: error instanceof Error ? error.message : String(error)}));
  console.error(error);
}

/** Swaps the view in, and keeps the reader's place. @param {Store} store @param {Route} route @param {View} view */
function show(store, route, view) {
  const focused = document.activeElement;
  keepingScroll(route, () => {
    drawFrame(store, route);
    fill(byId('main'), view.element);
    document.body.classList.remove('menu-open');
    document.body.dataset.version = store.version;
  }, () => view.mounted?.());
  if (focused && !focused.isConnected && (document.activeElement === document.body || document.activeElement?.id === focused.id)) refocus(focused);
}

/** Draws all that is around the view. @param {Store} store @param {Route} route */
function drawFrame(store, route) {
  const {errors, title} = store.summary;
  drawSide(store, route);
  byId('skip').textContent = say('Skip to the content');
  document.title = [isOffline() ? say('(Offline)') : errors && `(${errors})`, route.table && `${route.table} ·`, title].filter(Boolean).join(' ');
}

/** @param {Element} old */
function refocus(old) {
  const twin = old.id && document.getElementById(old.id) || byId('main');
  twin.focus({preventScroll: true});
  if (twin instanceof HTMLInputElement && old instanceof HTMLInputElement) twin.setSelectionRange(old.selectionStart, old.selectionEnd);
}

/** Presses the control that a key stands for. @param {KeyboardEvent} event */
function shortcut(event) {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (event.ctrlKey || event.metaKey || event.altKey || typing || byId('preview').hasAttribute('open')) return;
  const control = event.key === '/' && document.getElementById('search') || document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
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
