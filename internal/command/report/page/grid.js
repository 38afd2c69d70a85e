// @ts-check

const rowHeight = 32, headHeight = 48;
/** Browsers cap an element's height, so a longer table scrolls faster than its bar. */
const tallest = 12_000_000;

/** Shows any number of rows by drawing only those in sight. */
class Grid {
  /**
   * @param {Cells} cells @param {Map<number, Problem[]>} problems
   * @param {(row: number) => void} choose @param {(column: number) => void} sortBy
   */
  constructor(cells, problems, choose, sortBy) {
    this.cells = cells;
    this.problems = problems;
    /** @type {number[]} */
    this.rows = [];
    this.chosen = -1;
    /** The cell that a link led to. */
    this.sought = {row: -1, column: -1};
    /** The rows in sight, by position. @type {Map<number, HTMLElement>} */
    this.drawn = new Map();
    const info = cells.table.info;
    this.headers = cells.table.columns.map((column, i) => h('div', {role: 'columnheader', class: column.look},
      button({id: `sort-${i}`, title: [column.doc, ...column.rules].filter(Boolean).join('\n')}, () => sortBy(i),
        h('strong', {}, column.name), h('span', 'soft', column.type))));
    this.body = h('div', {class: 'body', role: 'rowgroup'});
    this.element = h('div', {id: 'grid', class: 'grid', role: 'grid', tabindex: 0, 'aria-label': info.name, 'data-scroll': 'grid'},
      h('div', {class: 'line head', role: 'row'}, h('div', {class: 'gutter', role: 'columnheader', 'aria-label': say('Row in the sheet')}), this.headers), this.body);
    /** In pixels, with the gutter's first. */
    this.widths = this.sampledWidths();
    this.body.addEventListener('mouseover', event => {
      const cell = /** @type {Element} */ (event.target).closest('[role=gridcell]');
      if (cell instanceof HTMLElement && !cell.title && cell.scrollWidth > cell.clientWidth) cell.title = cell.textContent ?? '';
    });
    this.element.addEventListener('scroll', () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.body.addEventListener('click', event => {
      const target = /** @type {Element} */ (event.target), line = target.closest('[data-row]');
      if (line && !target.closest('a')) choose(Number(line.getAttribute('data-row')));
    });
    steer(this.element, step => {
      const position = Math.max(0, Math.min(this.rows.indexOf(this.chosen) + step, this.rows.length - 1));
      if (this.rows.length) choose(this.rows[position]);
    });
  }

  /** Measures a sample of the rows. */
  sampledWidths() {
    const table = this.cells.table, stride = Math.ceil(table.info.rows / 60);
    const sample = Array.from({length: Math.min(table.info.rows, 60)}, (_, i) => Math.min(i * stride, table.info.rows - 1));
    const gutter = String(table.info.rows && table.place(table.info.rows - 1).name).length * 8 + 28;
    return [gutter, ...table.columns.map((column, i) => {
      const texts = sample.map(row => this.cells.draw(row, i).map(leaf => leaf instanceof Node ? `${leaf.textContent}  ` : leaf).join(''));
      return Math.min(360, (column.look === 'enum' ? 44 : 34) + Math.max(textWidth(column.name) + 14, Math.min(130, textWidth(column.type) * 0.8), ...texts.map(textWidth)));
    })];
  }

  /** @param {number[]} rows @param {string} sort */
  show(rows, sort) {
    this.rows = rows;
    this.headers.forEach((header, i) => header.setAttribute('aria-sort', sort === `${i}` ? 'ascending' : sort === `-${i}` ? 'descending' : 'none'));
    this.element.setAttribute('aria-rowcount', String(rows.length + 1));
    this.body.style.height = `${Math.min(rows.length * rowHeight, tallest)}px`;
    this.redraw();
  }

  /** Marks a row, and brings it into sight. @param {number} row */
  select(row) {
    this.chosen = row;
    const top = this.rows.indexOf(row) * rowHeight, sight = this.element.clientHeight - headHeight, offset = this.element.scrollTop * this.speed();
    if (top >= 0 && (top < offset || top + rowHeight > offset + sight)) {
      const isNear = top > offset - 2 * rowHeight && top < offset + sight + rowHeight;
      this.element.scrollTop = (isNear ? (top < offset ? top : top + rowHeight - sight) : top - sight / 3) / this.speed();
    }
    this.element.setAttribute('aria-activedescendant', `row-${row}`);
    this.redraw();
  }

  /** Scrolls sideways to a column, if there is one, and marks its cell in the chosen row. @param {number} column */
  revealColumn(column) {
    if (!this.headers[column]) return;
    this.sought = {row: this.chosen, column};
    this.redraw();
    const cell = this.headers[column].getBoundingClientRect(), frame = this.element.getBoundingClientRect();
    const hidden = cell.right - (frame.left + this.element.clientWidth), room = cell.left - frame.left - this.widths[0];
    this.element.scrollLeft += Math.min(Math.max(0, hidden + 24), room);
  }

  speed() {
    const sight = this.element.clientHeight - headHeight;
    return Math.max(1, (this.rows.length * rowHeight - sight) / (tallest - sight));
  }

  redraw() {
    this.drawn.clear();
    this.body.replaceChildren();
    this.draw();
  }

  draw() {
    const scrolled = this.element.scrollTop, offset = scrolled * this.speed(), spare = 6;
    const first = Math.max(0, Math.floor(offset / rowHeight) - spare);
    const end = Math.min(this.rows.length, Math.ceil((offset + this.element.clientHeight) / rowHeight) + spare);
    for (const [position, line] of this.drawn) {
      if ((position < first || position >= end) && this.drawn.delete(position)) line.remove();
    }
    for (let position = end - 1, below = null; position >= first; position--) {
      /** @type {HTMLElement} */
      const line = this.drawn.get(position) ?? this.body.insertBefore(this.line(position), below);
      line.style.top = `${scrolled - offset + position * rowHeight}px`;
      this.drawn.set(position, below = line);
    }
    this.element.style.setProperty('--columns', this.widths.map(width => `${width}px`).join(' '));
  }

  /** @param {number} position @returns {HTMLElement} */
  line(position) {
    const row = this.rows[position], table = this.cells.table, problems = this.problems.get(row) ?? [];
    const cell = (/** @type {ColumnInfo} */ column, /** @type {number} */ i) => {
      const problem = problems.find(p => p.column === i), text = cellText(table.cell(row, i));
      const severity = problem?.severity ?? (table.bad[i].has(row) ? 'error' : '');
      // A number that is cut short reads as another, so its column grows to fit. Its digits are as wide as a bold 0.
      if (column.look === 'number' || /^[-\d.]+$/.test(text)) this.widths[i + 1] = Math.max(this.widths[i + 1], 30 + Math.ceil(1.1 * textWidth(text.replace(/\d/g, '0'))));
      const sought = row === this.sought.row && i === this.sought.column ? 'sought' : '';
      return h('div', {role: 'gridcell', class: `${column.look} ${severity} ${sought}`, title: problem?.message}, this.cells.draw(row, i));
    };
    return h('div', {id: `row-${row}`, class: 'line', role: 'row', 'data-row': row, 'aria-rowindex': position + 2, 'aria-selected': row === this.chosen},
      h('div', {role: 'rowheader', class: `gutter ${problems[0]?.severity ?? ''}`, title: problems[0]?.message}, table.place(row).name),
      table.columns.map(cell));
  }
}

const ruler = document.createElement('canvas').getContext('2d');

/** @param {string} text */
function textWidth(text) {
  if (!ruler) return text.length * 8;
  if (ruler.font.startsWith('10px')) ruler.font = `14px ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(ruler.measureText(text.slice(0, 80)).width);
}
