// @ts-check
// A query is words, which may be in any column, and conditions on one column each: name:sword, price>=100.

/** @typedef {(row: number) => boolean} RowTest */

/**
 * @typedef {object} Found
 * @property {number[]} rows
 * @property {string} [mistake] why a condition is not understood; there are then no rows
 * @property {string} [doubt] why there may be no rows, where a condition on no column was taken for a word
 * @property {string} [spare] where a condition's value ended, if the words after it may have been meant as part of it
 */

/** The orders of a cell and a value that each operator accepts. @type {Record<string, number[]>} */
const acceptedOrders = {'>=': [0, 1], '=>': [0, 1], '<=': [-1, 0], '=<': [-1, 0], '!=': [-1, 1], '<>': [-1, 1], '==': [0], '=': [0], '>': [1], '<': [-1]};
const operatorSource = [...Object.keys(acceptedOrders), ':'].join('|');

/** Full-width characters are this far from their plain twins. */
const widthShift = 0xfee0;

/** Writes what a Chinese or Japanese keyboard types as its plain twin. @param {string} text */
function narrowed(text) {
  /** @type {Record<string, string>} */
  const twins = {'≥': '>=', '≧': '>=', '≤': '<=', '≦': '<=', '≠': '!=', '−': '-', '“': '"', '”': '"'};
  return text.replace(/[！-～≥≧≤≦≠−“”]/g, c => twins[c] ?? String.fromCharCode(c.charCodeAt(0) - widthShift)).replace(/\s+/g, ' ');
}

/** Returns the source of a pattern for a narrowed text, in either width. @param {string} text */
function patternSource(text) {
  const code = (/** @type {string} */ c, /** @type {number} */ shift) => `\\u{${(c.charCodeAt(0) + shift).toString(16)}}`;
  return text.replace(/[ -~]/g, c => c === ' ' ? '\\s+' : `[${code(c, 0)}${code(c, widthShift)}]`);
}

/** @param {string} text narrowed @param {boolean} isWhole */
function textPattern(text, isWhole) {
  return new RegExp(isWhole ? `^${patternSource(text)}$` : patternSource(text), 'iu');
}

/** Splits at spaces, but not within quotes, which it keeps. @param {string} text @returns {string[]} */
function wordsOf(text) {
  return text.match(/"[^"]*"?|[^\s"]+/g) ?? [];
}

/** @param {string} word */
function unquoted(word) {
  return word.replaceAll('"', '');
}

/** @param {string} query @returns {(text: string) => boolean} */
function matcher(query) {
  const patterns = wordsOf(narrowed(query)).map(word => textPattern(unquoted(word), false));
  return text => patterns.every(pattern => pattern.test(text));
}

/** One query, run a few milliseconds at a time so that typing goes on. */
class Search {
  /** @param {string} query */
  constructor(query) {
    const text = narrowed(query).trim();
    this.query = text.split('"').length % 2 ? text : `${text}"`;
    /** Set when a later query takes over. */
    this.isDropped = false;
    this.resumed = performance.now();
  }

  /** Keeps the rows that fit the query, in their order. @param {Cells} cells @param {number[]} rows @returns {Promise<Found>} */
  async run(cells, rows) {
    const table = cells.table, [lead, ...pieces] = this.query.split(conditionPattern(table));
    const words = wordsOf(lead);
    /** What follows a value may have been meant as part of it: "1 week", "6:30 PM". @type {string | undefined} */
    let spare;
    let splitsNumber = false;
    for (let i = 0; i < pieces.length; i += 3) {
      const column = columnCalled(table, pieces[i]), operator = pieces[i + 1], after = wordsOf(pieces[i + 2]);
      const condition = await this.condition(cells, column, operator, after);
      if (!condition) return {rows: [], mistake: misread(table.columns[column], unquoted(after.join(' ')))};
      rows = await this.keep(rows, condition.test);
      words.push(...after.slice(condition.length));
      if (after.length > condition.length) {
        const [value, rest] = [after.slice(0, condition.length), after.slice(condition.length)].map(part => unquoted(part.join(' ')));
        spare ??= say('{column:code} was compared with {value:quoted}, and {rest:quoted} was searched for as text.', {column: table.columns[column].name, value, rest});
        splitsNumber ||= /\d$/.test(value) && /^\d{3}\b/.test(rest);
      }
    }
    for (const word of words) {
      const tests = wordTests(cells, unquoted(word));
      rows = await this.keep(rows, row => tests.some(test => test(row)));
    }
    return {rows, doubt: rows.length ? undefined : doubtAbout(words), spare: rows.length && !splitsNumber ? undefined : spare};
  }

  /**
   * A value may have spaces, and words may follow it. So it takes as many words as make a value of the column, or a text that some row has.
   * @param {Cells} cells @param {number} column @param {string} operator @param {string[]} words
   * @returns {Promise<{test: RowTest, length: number} | undefined>}
   */
  async condition(cells, column, operator, words) {
    const table = cells.table, info = table.columns[column], orders = acceptedOrders[operator];
    const isNegated = orders?.includes(-1) && orders.includes(1), isOfOrder = orders && !isNegated && orders.some(Boolean);
    const finished = (/** @type {RowTest} */ test, /** @type {number} */ length) => ({test: isNegated ? (/** @type {number} */ row) => !test(row) : test, length});
    const valueOf = (/** @type {number} */ length) => unquoted(words.slice(0, length).join(' '));
    const textual = (/** @type {number} */ length) => textTest(cells, column, valueOf(length), operator !== ':');
    for (let length = words.length; length > 0; length--) {
      const compare = orders && comparer(table, column, valueOf(length));
      if (compare && isOfOrder) return finished(row => table.hasValue(row, column) && orders.includes(compare(row)), length);
      // A bad cell has no value, but is found by what was typed in it.
      const isTyped = textual(length);
      if (compare) return finished(row => table.hasValue(row, column) ? compare(row) === 0 : isTyped(row), length);
      if (!isOfOrder && (await this.keep(table.allRows(), isTyped, 1)).length) return finished(isTyped, length);
    }
    const needsValue = isOfOrder || orders && info.measure && !info.targets.length && valueOf(words.length) !== '';
    return needsValue ? undefined : finished(textual(words.length), words.length);
  }

  /** @param {number[]} rows @param {RowTest} test */
  async keep(rows, test, most = Infinity) {
    const kept = [];
    for (let i = 0; i < rows.length && kept.length < most; i++) {
      if (i % 256 === 0) await this.pause();
      if (test(rows[i])) kept.push(rows[i]);
    }
    return kept;
  }

  /** Lets the browser have a turn if one is due, and gives up if a later query has taken over. */
  async pause() {
    if (performance.now() - this.resumed > 12) {
      await new Promise(resume => setTimeout(resume));
      this.resumed = performance.now();
    }
    if (this.isDropped) throw new Outdated();
  }
}

/** As in a sheet's header, letter case, spaces, "_" and "-" do not count. @param {string} name */
function looseName(name) {
  return narrowed(name).toLowerCase().replace(/^#|[ _-]/g, '');
}

/** Matches a column's name and an operator, outside quotes. @param {Table} table */
function conditionPattern(table) {
  const names = table.columns.flatMap(column => [column.name, column.header ?? '']).map(looseName).filter(Boolean);
  const sources = names.map(name => Array.from(name, patternSource).join('[ _-]?'));
  return new RegExp(`(?:^| )(#? ?(?:${sources.join('|')})) ?(${operatorSource})(?=(?:[^"]*"[^"]*")*[^"]*$)`, 'iu');
}

/** @param {Table} table @param {string} name */
function columnCalled(table, name) {
  const exact = table.columns.findIndex(column => column.name === name), pattern = textPattern(looseName(name), true);
  return exact >= 0 ? exact : table.columns.findIndex(column => [column.name, column.header ?? ''].some(own => pattern.test(looseName(own))));
}

/** Returns a test for each column. @param {Cells} cells @param {string} word */
function wordTests(cells, word) {
  return cells.table.columns.map((_, column) => textTest(cells, column, word, false));
}

/**
 * Tests a cell's text, the names of the rows that it refers to, and its enums' aliases.
 * @param {Cells} cells @param {number} column @param {string} sought @param {boolean} isWhole @returns {RowTest}
 */
function textTest(cells, column, sought, isWhole) {
  const pattern = textPattern(sought, isWhole), mayBeNumber = /^[-.\d]*$/.test(sought);
  const {targets, members = []} = cells.table.columns[column], values = cells.table.vectors[column].cells;
  const aliased = members.filter(member => member.aliases?.some(alias => pattern.test(alias))).map(member => member.name);
  const isAliased = (/** @type {string} */ text) => aliased.includes(text) || text.split(/[^\p{L}\p{N}_]+/u).some(part => aliased.includes(part));
  const isNamed = (/** @type {string} */ text, /** @type {Target} */ target) => {
    const label = cells.label(text, target);
    return label !== '' && pattern.test(label);
  };
  return row => {
    const cell = values[row];
    if (typeof cell === 'number' && !mayBeNumber && !targets.length) return false;
    const text = cellText(cell);
    if (pattern.test(text) || aliased.length > 0 && isAliased(text)) return true;
    if (!Array.isArray(cell)) return targets.length > 0 && isNamed(text, targets[0]);
    return cell.some(piece => Array.isArray(piece) && (pattern.test(piece[0]) || isNamed(piece[0], targets[piece[1]])));
  };
}

/** Says why a text cannot be compared with a column. @param {ColumnInfo} info @param {string} value */
function misread(info, value) {
  const column = info.name;
  if (!info.measure) return say('{column:code} has no order to compare by. Use `=` for its whole text, or `:` for a part.', {column});
  if (!value) return say('Type a value to compare {column:code} with.', {column});
  switch (info.measure) {
    case 'number': return say('{value:quoted} is not a number. Compare {column:code} with such as 1500 or 0.25.', {value, column});
    case 'chance': return say('{value:quoted} is not a chance. Compare {column:code} with such as 12.5% or 1/8.', {value, column});
    case 'duration': return say('{value:quoted} is not a duration. Compare {column:code} with such as 90s, 1h30m or 2d.', {value, column});
    case 'date': return say('{value:quoted} is not a date. Compare {column:code} with such as 2026-03-04.', {value, column});
    case 'datetime': return say('{value:quoted} is not a date or a time. Compare {column:code} with such as 2026-03-04 or 2026-03-04 18:30.', {value, column});
    case 'bool': return say('{value:quoted} is not true or false, which is what {column:code} holds.', {value, column});
    case 'enum': {
      const names = (info.members ?? []).map(member => member.name);
      return say('{value:quoted} is not a value of {column:code}, which holds such as {names:commas}.', {value, column, names: names.slice(0, 8)});
    }
  }
}

/** @param {string[]} words */
function doubtAbout(words) {
  const [, name] = /(?:^| )([^\s"]*?) ?(?:!=|[:=<>])/.exec(words.filter(word => !word.startsWith('"')).join(' ')) ?? [];
  if (name === undefined) return undefined;
  return name && !/^[-\d.]+$/.test(name) ? say('No column is called {name:quoted}, so that was searched for as text.', {name})
    : say('To compare, put the name of a column first, as in `price>100`.');
}
