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
    const notes = data.notes ?? [];
    /** The table's own columns, then its sheets' columns of notes. @type {ColumnInfo[]} */
    this.columns = [...info.columns, ...notes.map(({name}) => /** @type {ColumnInfo} */ ({name, type: say('notes'), rules: [], look: 'text', targets: []}))];
    /** @type {ColumnData[]} */
    this.vectors = [...data.columns, ...notes];
    this.bad = this.vectors.map(vector => new Set(vector.bad));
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
    return this.vectors[column].cells[row];
  }

  /** Reports whether a cell is neither blank nor bad. @param {number} row @param {number} column */
  hasValue(row, column) {
    return this.cell(row, column) !== '' && !this.bad[column].has(row);
  }

  /** @param {number} row */
  label(row) {
    const column = this.info.labels.find(label => this.hasValue(row, label));
    return column === undefined ? '' : cellText(this.cell(row, column));
  }

  /** @param {number} row */
  key(row) {
    return this.info.key.map(column => cellText(this.cell(row, column))).join('/');
  }

  /** @param {number} row */
  title(row) {
    return this.label(row) || this.key(row) || say('Row {name}', {name: this.place(row).name});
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

  /** Returns rows in a column's order, with blank and bad cells last. @param {number[]} rows @param {number} column @param {number} direction 1 or -1 */
  sorted(rows, column, direction) {
    const {cells, order} = this.vectors[column], info = this.columns[column];
    const collator = new Intl.Collator('en', {numeric: true});
    const texts = cells.map(cellText), near = order ?? texts.map(Number);
    const isAmount = ['number', 'chance', 'duration'].includes(info.measure ?? '');
    const closely = (/** @type {string} */ a, /** @type {string} */ b) => {
      const x = isAmount && readAmount(info, a), y = isAmount && readAmount(info, b);
      return x && y ? compareRatios(x, y) : collator.compare(a, b);
    };
    const filled = rows.filter(row => this.hasValue(row, column));
    filled.sort((a, b) => direction * (near[a] - near[b] || (texts[a] === texts[b] ? 0 : closely(texts[a], texts[b]))));
    return filled.concat(rows.filter(row => !this.hasValue(row, column)));
  }
}

/** Returns a spreadsheet's letters for a column: 1 is A, 27 is AA. @param {number} col @returns {string} */
function columnLetters(col) {
  return col > 0 ? columnLetters(Math.floor((col - 1) / 26)) + String.fromCharCode(65 + (col - 1) % 26) : '';
}
