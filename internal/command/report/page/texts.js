// @ts-check
// Each language's progress, and texts beside their translations.

const textsOnAPage = 30;

/** The letters of the states that each choice shows. @type {Record<string, string>} */
const stateChoices = {missing: 'm', review: 'fo', faulty: 'xu', done: 'd'};

/** Those of a table's texts that are translated in one way. Their words are read when they are needed. */
class Texts {
  /** @param {Store} store @param {number} index @param {TextSet} set */
  constructor(store, index, set) {
    this.store = store;
    this.index = index;
    this.set = set;
    /** @type {Table | undefined} */
    this.table = undefined;
    /** @type {TextBatch[]} */
    this.batches = [];
    /** @type {Map<number, Problem[]> | undefined} */
    this.problems = undefined;
  }

  /** @param {Store} store @param {number} index @returns {Promise<Texts[]>} */
  static async of(store, index) {
    if (!store.summary.tables[index].hasTexts) return [];
    const name = `texts/${index}`;
    return store.remembered(name, async () => /** @type {TextSet[]} */ (await store.read(name)).map(set => new Texts(store, index, set)));
  }

  /** @param {number} at */
  batchOf(at) {
    return Math.floor(this.set.rows[at] / this.set.batchRows);
  }

  /** @param {number} at */
  isRead(at) {
    return Boolean(this.set.batchRows ? this.batches[this.batchOf(at)] : this.table);
  }

  /** Makes the words of a text, and of its neighbours, ready for the methods below. @param {number} at */
  async read(at) {
    if (this.set.batchRows) this.batches[this.batchOf(at)] = /** @type {TextBatch} */ (await this.store.part(`texts/${this.index}/${this.batchOf(at)}`));
    else this.table = await this.store.table(this.index);
  }

  /** @param {number} at @returns {{name: string, source: string}} */
  original(at) {
    const table = this.table, row = this.set.rows[at];
    if (table) return {name: `${table.info.name}/${table.key(row) || table.place(row).name}`, source: cellText(table.cell(row, this.set.columns[at]))};
    const {first, contexts, sources} = this.batches[this.batchOf(at)];
    return {name: contexts[at - first], source: sources[at - first]};
  }

  /** @param {number} at @param {number} language @returns {{text: string, line?: number, earlier?: string}} */
  translation(at, language) {
    if (this.table) return {text: cellText(this.table.cell(this.set.rows[at], this.set.languages[language].column))};
    const {first, languages} = this.batches[this.batchOf(at)], {texts, lines, earlier} = languages[language];
    return {text: texts[at - first], line: lines[at - first], earlier: earlier?.[at - first]};
  }

  /** Returns the problems at a translation's cell or line. @param {number} at @param {number} language */
  problemsAt(at, language) {
    const {file, column} = this.set.languages[language], {line} = this.translation(at, language);
    this.problems ??= this.store.problemsIn(this.index);
    const inRow = this.problems.get(this.set.rows[at]) ?? [];
    const listed = inRow.filter(problem => file ? problem.sheet === file && problem.line === line : problem.id && problem.column === column);
    const standsIn = (/** @type {Problem} */ problem) => !problem.id && problem.code !== 'text-missing' && problem.column === (file ? this.set.columns[at] : column);
    return listed.length ? listed : inRow.filter(standsIn).slice(0, 1);
  }

  /** Returns the positions of the set's languages: all, or that of one name. @param {string} [name] */
  languages(name) {
    return [...this.set.languages.keys()].filter(i => !name || this.set.languages[i].name === name);
  }
}

/** @param {Progress[]} all @param {Route} route */
function progressTiles(all, route) {
  return h('div', 'languages', all.map(({language, texts, done, missing, toReview, faulty, unreadable, share}) => {
    const isChosen = language === route.language, rest = [
      missing > 0 && say('{missing:grouped} missing', {missing}), toReview > 0 && say('{toReview:grouped} to review', {toReview}),
      faulty > 0 && say('{faulty:grouped} faulty', {faulty}), unreadable > 0 && say('{unreadable:grouped} unreadable', {unreadable})];
    return link({...route, view: 'texts', language: isChosen ? undefined : language, at: undefined}, {id: `language-${language}`, class: 'tile', 'aria-current': isChosen},
      h('strong', 'name', language), h('strong', 'share', share.text), meter(share.value, done === texts ? 'hue-1' : 'hue-0'),
      h('p', 'soft', h('span', {}, say('{done:grouped} of {texts:grouped}', {done, texts})), rest.map(count => count && [' · ', h('span', {}, count)])));
  }));
}

/** @param {Store} store @param {Route} route @returns {Promise<View>} */
async function textsView(store, route) {
  const tables = store.summary.tables, progress = store.summary.languages ?? [];
  const language = progress.find(p => p.language === route.language)?.language, letters = stateChoices[route.state ?? ''];
  const only = tables.find(table => table.hasTexts && table.name === route.in);
  const sets = await Promise.all(tables.map((table, i) => !only || table === only ? Texts.of(store, i) : []));
  const candidates = sets.flat().flatMap(texts => {
    const languages = texts.languages(language);
    const isWanted = (/** @type {number} */ at) => languages.some(i => !letters || letters.includes(texts.set.languages[i].states[at]));
    return [...texts.set.rows.keys()].filter(isWanted).map(at => ({texts, at, languages}));
  });
  const tiles = h('div'), list = h('div', 'stack'), tally = h('span', {class: 'soft tally', role: 'status'});
  let search = new Search(''), found = [...candidates.keys()], first = 0;

  const readAll = async (/** @type {number[]} */ positions, /** @type {Search} */ own) => {
    for (const position of positions) {
      const {texts, at} = candidates[position];
      if (texts.isRead(at)) continue;
      await texts.read(at);
      await own.pause();
    }
  };
  const turnTo = async (/** @type {number} */ position) => {
    const from = first = Math.max(0, Math.min(position, found.length - 1 - (found.length - 1) % textsOnAPage));
    const own = search, shown = found.slice(from, from + textsOnAPage);
    await readAll(shown, own);
    if (own.isDropped || from !== first) return;
    fill(list, shown.length ? shown.map(i => textCard(store, candidates[i].texts, candidates[i].at, candidates[i].languages))
      : emptyState('search', say('Nothing matches'), say('Try fewer words, or other choices.')));
    tally.textContent = shown.length ? say('{first:grouped} to {last:grouped} of {count:# text|# texts}', {first: from + 1, last: from + shown.length, count: found.length}) : '';
    previous.disabled = from === 0;
    next.disabled = from + textsOnAPage >= found.length;
  };
  const find = async (/** @type {string} */ query, /** @type {number} */ position) => {
    search.isDropped = true;
    const own = search = new Search(query), matches = matcher(query), all = [...candidates.keys()];
    fill(tiles, progressTiles(progress, {in: only?.name, state: route.state, language, q: query || undefined}));
    if (own.query) await readAll(all, own);
    found = await own.keep(all, i => {
      if (!own.query) return true;
      const {texts, at, languages} = candidates[i], {name, source} = texts.original(at);
      return matches([name, source, ...languages.map(n => texts.translation(at, n).text)].join('\n'));
    });
    await turnTo(position);
  };
  const step = (/** @type {number} */ pages) => {
    turnTo(first + pages * textsOnAPage).catch(complain);
    list.parentElement?.scrollTo(0, 0);
    remember({at: first ? String(first) : undefined});
  };
  const previous = button({id: 'previous', 'aria-label': say('Previous texts'), title: say('Previous (k)'), 'aria-keyshortcuts': 'k'}, () => step(-1), icon('previous'));
  const next = button({id: 'next', 'aria-label': say('Next texts'), title: say('Next (j)'), 'aria-keyshortcuts': 'j'}, () => step(1), icon('next'));
  const box = searchBox(say('Search the texts'), route.q ?? '', query => {
    remember({q: query || undefined, at: undefined});
    find(query, 0).catch(complain);
  });
  await find(route.q ?? '', Number(route.at) || 0);
  return {
    element: h('div', {class: 'sheet texts', 'data-scroll': 'texts'}, h('header', 'page', h('h1', {}, say('Translations'))), tiles,
      h('div', 'toolbar', box, textChoices(tables, route), h('div', 'stepper', tally, previous, next)), list),
  };
}

/** @param {TableInfo[]} tables @param {Route} route */
function textChoices(tables, route) {
  /** @param {'in' | 'state'} name @param {string} label @param {[string, string][]} options */
  const choice = (name, label, options) => {
    const select = dropdown(label, options, route[name] ?? '', value => {
      location.hash = href({...currentRoute(), [name]: value || undefined, at: undefined});
    });
    select.id = `texts-${name}`;
    return select;
  };
  const names = tables.filter(table => table.hasTexts).map(table => /** @type {[string, string]} */ ([table.name, table.name]));
  return [
    choice('state', say('State'), [['', say('All texts')], ['missing', say('Missing')], ['review', say('To review')], ['faulty', say('Faulty')], ['done', say('Done')]]),
    names.length > 1 && choice('in', say('Table'), [['', say('All tables')], ...names])];
}

/** @param {Store} store @param {Texts} texts @param {number} at @param {number[]} languages */
function textCard(store, texts, at, languages) {
  const {name, source} = texts.original(at);
  return h('article', 'card text',
    h('div', {}, link(rowRoute(store, texts.index, texts.set.rows[at], texts.set.columns[at]), 'context', name), h('p', {class: 'source', dir: 'auto'}, source)),
    translationList(store, texts, at, languages));
}

/** @param {Store} store @param {Texts} texts @param {number} at @param {number[]} languages */
function translationList(store, texts, at, languages) {
  /** @type {Record<string, string>} */
  const tags = {m: say('Missing'), f: say('Fuzzy'), o: say('Outdated'), u: say('Unreadable')};
  return h('dl', 'translations', languages.map(i => {
    const {name, file, states} = texts.set.languages[i], {text, line, earlier} = texts.translation(at, i), state = states[at];
    return [h('dt', {title: line ? `${file}:${line}` : file}, name), h('dd', {},
      tags[state] && h('span', `tag ${state === 'u' ? 'error' : 'warning'}`, tags[state]),
      text && h('bdi', {lang: name.replace('_', '-')}, text),
      earlier && h('p', 'note', say('It was made for {earlier:quoted}.', {earlier})),
      stateChoices.faulty.includes(state) && texts.problemsAt(at, i).map(problem => problemLine(store, problem)))];
  }));
}

/** Shows a row's texts that PO files translate. Those in columns are among its cells. @param {Store} store @param {number} table @param {number} row */
async function rowTranslations(store, table, row) {
  const texts = (await Texts.of(store, table)).find(({set}) => set.batchRows), first = texts?.set.rows.indexOf(row) ?? -1;
  if (!texts || first < 0) return null;
  await texts.read(first);
  const positions = Array.from({length: texts.set.rows.lastIndexOf(row) - first + 1}, (_, i) => first + i), holder = h('div', 'stack');
  const more = paged(holder, positions, at => h('div', 'text',
    h('p', {class: 'source', dir: 'auto'}, texts.original(at).source), translationList(store, texts, at, texts.languages())), textsOnAPage);
  return [h('h3', {}, say('Translations')), holder, more];
}
