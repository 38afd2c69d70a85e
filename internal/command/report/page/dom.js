// @ts-check
// Elements are only ever built, never parsed, so a cell's text stays text.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children. Numbers are shown, even 0.
 * @template {Element} E
 * @param {E} element @param {...Child} children
 */
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(2)) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {string | Attributes} attributes a string is the class @param {...Child} children
 */
function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), typeof attributes === 'string' ? {class: attributes || undefined} : attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {Attributes} attributes @param {...Child} children
 */
function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string | Attributes} attributes @param {() => void} action @param {...Child} children */
function button(attributes, action, ...children) {
  const element = h('button', attributes, ...children);
  element.addEventListener('click', action);
  return element;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The box that "/" goes to.
 * @param {string} prompt @param {string} value @param {(text: string) => void} changed
 */
function searchBox(prompt, value, changed) {
  const input = h('input', {id: 'search', type: 'search', placeholder: prompt, 'aria-label': prompt, value, autocomplete: 'off', spellcheck: 'false'});
  input.addEventListener('input', () => changed(input.value));
  return h('label', 'search', icon('search'), input, h('kbd', {'aria-hidden': true}, '/'));
}

/** @param {string} label @param {[value: string, text: string][]} options @param {string} value @param {(value: string) => void} changed */
function dropdown(label, options, value, changed) {
  const select = h('select', {'aria-label': label}, options.map(([own, text]) => h('option', {value: own, selected: own === value}, text)));
  select.addEventListener('change', () => changed(select.value));
  return select;
}

/**
 * Appends items a page at a time, under a button for the next page.
 * @template T
 * @param {HTMLElement} holder @param {T[]} items @param {(item: T, index: number) => Node | Node[]} draw
 */
function paged(holder, items, draw, pageSize = 100) {
  let shown = 0;
  const showMore = () => {
    holder.append(...items.slice(shown, shown + pageSize).flatMap((item, i) => draw(item, shown + i)));
    shown += pageSize;
    more.textContent = say('Show more ({count:grouped} left)', {count: items.length - shown});
    more.hidden = shown >= items.length;
  };
  const more = button('more', showMore);
  showMore();
  return more;
}

/**
 * A table of figures. A heading that starts with ">" is of a column of numbers.
 * @template T
 * @param {string[]} headings @param {T[]} items @param {(item: T, index: number) => Child[]} cellsOf
 * @param {(item: T) => string} classOf
 */
function figureTable(headings, items, cellsOf, classOf = () => '') {
  const align = (/** @type {number} */ i) => headings[i].startsWith('>') ? 'number' : '';
  const body = h('tbody');
  const more = paged(body, items, (item, index) => h('tr', classOf(item), cellsOf(item, index).map((cell, i) => h('td', align(i), cell))));
  const head = h('thead', {}, h('tr', {}, headings.map((text, i) => h('th', align(i), text.replace('>', '')))));
  return h('div', 'figures', h('table', {}, head, body), more);
}

/** @param {Child} title @param {Child} aside @param {...Child} children */
function card(title, aside, ...children) {
  return h('section', 'card', h('header', {}, h('h2', {}, title), aside && h('span', 'soft', aside)), ...children);
}

/** @param {string} label @param {Child} value */
function stat(label, value) {
  return h('div', 'stat', h('strong', {}, value), h('span', {}, label));
}

/** @param {'error' | 'warning'} severity @param {Child} content @param {...string} classes */
function callout(severity, content, ...classes) {
  return h('p', ['callout', severity, ...classes].join(' '), icon(severity), h('span', {}, content));
}

/** @param {keyof typeof iconPaths} name @param {string} title @param {string} text */
function emptyState(name, title, text) {
  return h('div', `empty ${name}`, icon(name), h('h2', {}, title), h('p', {}, text));
}

const numberFormat = new Intl.NumberFormat('en-US', {maximumFractionDigits: 4});

/** @param {number} number */
function grouped(number) {
  return numberFormat.format(number);
}

/** Shows the `code` in a message as such. @param {string} text */
function prose(text) {
  const pieces = text.split('`');
  return pieces.length % 2 ? pieces.map((piece, i) => i % 2 ? h('code', {}, piece) : piece) : text;
}

/** @param {Figure} figure */
function exactly({exact}) {
  return exact && say('Exactly {fraction}', {fraction: exact});
}

/** @param {Figure | undefined} figure */
function figureText(figure) {
  return figure ? h('span', {title: exactly(figure)}, figure.text) : h('span', 'soft', '–');
}
