// @ts-check

/** What a request rejects with when the project, or the search, has changed since it was begun. */
class Outdated extends Error {}

/** One version of the project. Its parts are in the document, or else on the server. */
class Store {
  /** @param {string} version empty in a report @param {Store} [earlier] */
  constructor(version, earlier) {
    this.version = version;
    /** The tables that have arrived. @type {Map<number, TableData>} */
    this.held = new Map();
    this.earlier = earlier && {version: earlier.version, held: earlier.held};
    /** @type {Map<string, Promise<unknown>>} */
    this.parts = new Map();
    /** A checksum of each file that the server read, or "missing" or "unreadable". @type {Record<string, string>} */
    this.files = {};
    /** The messages of a table's unlisted problems, once they have arrived. @type {Map<number, string[][]>} */
    this.unlisted = new Map();
    /** @type {Summary} */
    this.summary = {title: '', errors: 0, warnings: 0, excused: 0, problems: [], tables: []};
  }

  /** @param {string} version @param {Store} [earlier] */
  static async open(version, earlier) {
    const store = new Store(version, earlier);
    const [summary, files] = await Promise.all([store.part('summary'), version ? store.part('files') : {}]);
    store.summary = /** @type {Summary} */ (summary);
    store.files = /** @type {Record<string, string>} */ (files);
    return store;
  }

  /** @param {string} name @param {string} since a version whose part is at hand @returns {Promise<unknown>} */
  async read(name, since = '') {
    if (!this.version) return JSON.parse(byId(`part:${name}`).textContent ?? '');
    const response = await fetch(`parts/${name}?version=${this.version}&since=${since}`).catch(() => {
      throw new Error(say('The server does not answer.'));
    });
    if (response.status === 204) throw new Outdated();
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  /**
   * @template T
   * @param {string} name @param {() => Promise<T>} make
   */
  remembered(name, make) {
    if (!this.parts.has(name)) this.parts.set(name, make().catch(error => {
      this.parts.delete(name);
      throw error;
    }));
    return /** @type {Promise<T>} */ (this.parts.get(name));
  }

  /** @param {string} name */
  part(name) {
    return this.remembered(name, () => this.read(name));
  }

  /** @param {number} index */
  table(index) {
    const name = `table/${index}`;
    return this.remembered(name, async () => {
      const old = this.earlier?.held.get(index), data = /** @type {TableData} */ (await this.read(name, old && this.earlier?.version));
      data.columns.forEach((column, i) => old && column.head + column.tail > 0 && restore(column, old.columns[i]));
      data.notes?.forEach((note, i) => old?.notes && note.head + note.tail > 0 && restore(note, old.notes[i]));
      this.held.set(index, data);
      return new Table(index, this.summary.tables[index], data);
    });
  }

  /** @param {number} index */
  pictures(index) {
    const name = `pictures/${index}`;
    return this.remembered(name, async () => {
      const pictures = /** @type {Picture[]} */ (await this.read(name));
      // Parsing a large picture and drawing it are each long, so input may come between them.
      await new Promise(resume => setTimeout(resume));
      return pictures;
    });
  }

  /** Reads what a table's unlisted problems say. @param {number} index */
  async spellOut(index) {
    if (this.summary.tables[index].unlisted) this.unlisted.set(index, /** @type {string[][]} */ (await this.part(`unlisted/${index}`)));
  }

  /** Returns a table's problems by row, with a stand-in for each that the summary does not list. @param {number} table */
  problemsIn(table) {
    /** @type {Map<number, Problem[]>} */
    const byRow = new Map();
    // A cell takes the colour of its first problem, so errors go before warnings.
    const add = (/** @type {number} */ row, /** @type {Problem} */ problem) => {
      const others = byRow.get(row) ?? [], at = problem.severity === 'error' ? others.findIndex(other => other.severity !== 'error') : -1;
      others.splice(at < 0 ? others.length : at, 0, problem);
      byRow.set(row, others);
    };
    for (const problem of this.summary.problems) {
      if (problem.table === table && problem.row >= 0 && problem.severity !== 'excused') add(problem.row, problem);
    }
    for (const [kind, {severity, code, column, rows}] of (this.summary.tables[table].unlisted ?? []).entries()) {
      const own = this.unlisted.get(table)?.[kind] ?? [];
      const message = say('Here is another {code:code} problem, of too many to list. Fix those that are listed, or run `rulesheet check --all`.', {code});
      const standIn = {id: '', severity, code, message, sheet: '', cell: '', table, row: -1, column};
      rows.forEach((row, i) => add(row, own[i] ? {...standIn, message: own[i]} : standIn));
    }
    return byRow;
  }
}

/** Puts back the rows that the server left out. @param {ColumnData} column @param {ColumnData} old */
function restore(column, old) {
  /** @type {<T>(middle: T[], before: T[]) => T[]} */
  const spliced = (middle, before) => before.slice(0, column.head).concat(middle, before.slice(before.length - column.tail));
  column.cells = spliced(column.cells, old.cells);
  column.order &&= spliced(column.order, old.order ?? []);
}
