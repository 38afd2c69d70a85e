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
    events.onerror = () => document.body.classList.add('offline');
    events.onmessage = async (/** @type {MessageEvent<string>} */ {data: version}) => {
      document.body.classList.remove('offline');
      latest = version;
      if (version === app.store?.version) return;
      try {
        const store = await Store.open(version, app.store);
        if (version === latest) await adopt(store);
      } catch (error) {
        complain(error);
      }
    };
  };
  document.addEventListener('visibilitychange', connect);
  connect();
}

/** Shows a new version, and says how it fared. @param {Store} store */
async function adopt(store) {
  const isFirst = !app.store, summary = store.summary;
  app.store = store;
  await render();
  if (isFirst) return;
  const text = `Saved. ${problemCounts(summary)}. `;
  if (summary.errors + summary.warnings === 0) notify('good', text);
  else notify(summary.errors ? 'error' : 'warning', text, !summary.broken && currentRoute().view !== 'problems' && link({view: 'problems'}, '', 'Show'));
}
