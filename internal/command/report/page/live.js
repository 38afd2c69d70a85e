// @ts-check

/** Follows the server's versions. A hidden page lets go, as a browser allows one server only a few connections. */
function listen() {
  /** @type {EventSource | undefined} */
  let events;
  let latest = '';
  const connect = () => {
    events?.close();
    if (document.hidden && latest) return;
    events = new EventSource('events');
    events.onerror = () => setOffline(true);
    events.onmessage = async (/** @type {MessageEvent<string>} */ {data: version}) => {
      const wasOffline = isOffline();
      setOffline(false);
      latest = version;
      if (version === app.store?.version) return;
      try {
        const store = await Store.open(version, app.store);
        const address = location.hash, row = app.store && await movedRow(app.store, store);
        if (version !== latest) return;
        if (row !== undefined && location.hash === address) remember({row: String(row)});
        await adopt(store, wasOffline);
      } catch (error) {
        complain(error);
      }
    };
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}

function isOffline() {
  return document.body.classList.contains('offline');
}

/** What is shown stays, but no longer passes for the state of the sheets. @param {boolean} offline */
function setOffline(offline) {
  if (offline === isOffline()) return;
  document.body.classList.toggle('offline', offline);
  const text = say('The server has stopped, so saves are not being checked and this page may be out of date. Start `rulesheet serve` again.');
  fill(byId('offline'), offline && [icon('warning'), h('span', {}, prose(text))]).hidden = !offline;
  fill(byId('notice'));
  if (app.store) drawFrame(app.store, currentRoute());
}

/** Shows a new version, and says how it fared. @param {Store} store @param {boolean} wasOffline */
async function adopt(store, wasOffline) {
  const earlier = app.store, summary = store.summary;
  app.store = store;
  await render();
  if (!earlier) return;
  retryFiles();
  const text = say('{news} {counts}.', {news: newsOf(earlier, store, wasOffline), counts: problemCounts(summary)});
  if (summary.errors + summary.warnings === 0) notify('good', text);
  else notify(summary.errors ? 'error' : 'warning', text, !summary.broken && currentRoute().view !== 'problems' && link({view: 'problems'}, 'id', say('Show')));
}

/** Finds the chosen row by its key, if rows have come or gone above it. @param {Store} earlier @param {Store} store */
async function movedRow(earlier, store) {
  const route = currentRoute(), [was, is] = [earlier, store].map(({summary}) => summary.tables.findIndex(table => table.name === route.table));
  if (route.row === undefined || is < 0 || !earlier.held.has(was)) return undefined;
  const old = await earlier.table(was), table = await store.table(is), row = Number(route.row);
  const key = row < old.info.rows ? old.key(row) : '';
  if (!key || row < table.info.rows && table.key(row) === key) return undefined;
  return table.allRows().find(other => table.key(other) === key);
}

/** Says what happened to the files between two versions. @param {Store} earlier @param {Store} store @param {boolean} wasOffline */
function newsOf(earlier, store, wasOffline) {
  if (wasOffline) return say('Connected again.');
  const changed = Object.keys(store.files).filter(name => store.files[name] !== earlier.files[name]);
  const inState = (/** @type {string} */ state) => changed.filter(name => store.files[name] === state);
  // A file that a pattern had found is no longer looked for. Nor is one that a changed project file does not name.
  const dropped = changed.length ? [] : Object.keys(earlier.files).filter(name => !(name in store.files));
  const gone = [...inState('missing').filter(name => name in earlier.files), ...dropped], locked = inState('unreadable');
  if (gone.length) return say('{name}{? and {others:# other file|# other files}} can no longer be found.', {name: gone[0], others: gone.length - 1});
  if (locked.length) return say('{name} cannot be read. Another program may be holding it.', {name: locked[0]});
  // A mended project file brings back every sheet, though none was saved.
  const saved = changed.some(name => name in earlier.files) ? changed.filter(name => name in earlier.files) : changed;
  if (!saved.length) return say('Checked again.');
  return say('Saved {name}{? and {others:# other file|# other files}}.', {name: saved[0], others: saved.length - 1});
}
