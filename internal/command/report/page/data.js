// @ts-check

/** @param {Cell} cell */
function cellText(cell) {
  return Array.isArray(cell) ? cell.map(piece => typeof piece === 'string' ? piece : piece[0]).join('') : String(cell);
}

/** A table's rows. */
class Table {
  /** @param {number} index @param {TableInfo} info @param {TableData} data */
  constructor(index, info, data) {
    this.index = index;
    this.info = info;
    this.data = data;
    /** @type {Map<number, Map<string, number>>} */
    this.indexes = new Map();
  }

  allRows() {
    const rows = [];
    for (let row = 0; row < this.info.rows; row++) rows.push(row);
    return rows;
  }

  /** @param {number} row @param {number} column */
  cell(row, column) {
    return this.data.columns[column].cells[row];
  }

  /** @param {number} row */
  label(row) {
    return this.info.label < 0 ? '' : cellText(this.cell(row, this.info.label));
  }

  /** @param {number} row */
  key(row) {
    return this.info.key.map(column => cellText(this.cell(row, column))).join('/');
  }

  /** @param {number} row */
  title(row) {
    return this.label(row) || this.key(row) || `Row ${this.place(row).name}`;
  }

  /** Returns where a row was typed. @param {number} row */
  place(row) {
    const runs = this.data.runs;
    let low = 0;
    for (let high = runs.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (runs[middle].start <= row) low = middle; else high = middle - 1;
    }
    const {sheet, number, col, isCell, start} = runs[low];
    if (!col) return {sheet, noun: 'row', name: String(number + row - start)};
    const letters = columnLetters(col + row - start);
    return isCell ? {sheet, noun: 'cell', name: letters + number} : {sheet, noun: 'column', name: letters};
  }

  /** Returns the one row with a text in a column; -1 for none, and -2 for several. @param {number} column @param {string} text */
  find(column, text) {
    let index = this.indexes.get(column);
    if (!index) {
      const made = index = new Map();
      this.data.columns[column].cells.forEach((cell, row) => made.set(cellText(cell), made.has(cellText(cell)) ? -2 : row));
      this.indexes.set(column, made);
    }
    return index.get(text) ?? -1;
  }

  /**
   * Lists the rows whose cell in a column is a text, or refers to it as one of the column's targets.
   * @param {number} column @param {string} text @param {number} target an index of targets, or -1 for any
   */
  rowsWith(column, text, target) {
    /** @type {number[]} */
    const rows = [];
    this.data.columns[column].cells.forEach((cell, row) => {
      const refers = Array.isArray(cell) && cell.some(piece => Array.isArray(piece) && piece[0] === text && (target < 0 || piece[1] === target));
      if (refers || (target < 0 || !Array.isArray(cell)) && cellText(cell) === text) rows.push(row);
    });
    return rows;
  }

  /** Keeps the rows that have every word of a query. "price:10" looks in one column, and "price>10" compares. @param {number[]} rows @param {string} query */
  search(rows, query) {
    for (const term of query.toLowerCase().split(/\s+/).filter(Boolean)) rows = rows.filter(this.test(term));
    return rows;
  }

  /** @param {string} term @returns {(row: number) => boolean} */
  test(term) {
    const [, name, operator, value] = /^(.+?)([:=<>])(.*)$/.exec(term) ?? [];
    const column = this.info.columns.findIndex(info => info.name.toLowerCase() === name);
    const text = (/** @type {number} */ row) => cellText(this.cell(row, column)).toLowerCase();
    if (column >= 0 && operator === ':') return row => text(row).includes(value);
    if (column >= 0 && operator === '=') return row => text(row) === value;
    if (column >= 0) {
      const order = this.data.columns[column].order, sign = operator === '>' ? 1 : -1;
      const bound = value.endsWith('%') ? parseFloat(value) / 100 : Number(value);
      return row => text(row) !== '' && Math.sign((order ? order[row] : Number(text(row))) - bound) === sign;
    }
    const mayBeNumber = /^[-.\d]*$/.test(term);
    return row => this.data.columns.some(({cells}) => {
      const cell = cells[row];
      return typeof cell === 'number' ? mayBeNumber && String(cell).includes(term) : cellText(cell).toLowerCase().includes(term);
    });
  }

  /** Sorts rows in place, with blanks last. @param {number[]} rows @param {number} column @param {number} direction 1 or -1 */
  sort(rows, column, direction) {
    const {cells, order} = this.data.columns[column];
    const collator = new Intl.Collator('en', {numeric: true});
    const keys = order ?? cells.map(cell => typeof cell === 'number' ? cell : cellText(cell));
    const compare = (/** @type {number|string} */ a, /** @type {number|string} */ b) => {
      const difference = Number(a) - Number(b);
      return difference || (typeof a === 'number' && typeof b === 'number' ? 0 : collator.compare(String(a), String(b)));
    };
    return rows.sort((a, b) => Number(cells[a] === '') - Number(cells[b] === '') || direction * compare(keys[a], keys[b]));
  }
}

/** Returns a spreadsheet's letters for a column: 1 is A, 27 is AA. @param {number} col @returns {string} */
function columnLetters(col) {
  return col > 0 ? columnLetters(Math.floor((col - 1) / 26)) + String.fromCharCode(65 + (col - 1) % 26) : '';
}
