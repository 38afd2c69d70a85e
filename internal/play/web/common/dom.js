// Elements are only ever built, never parsed, so a name from a sheet stays text.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * A name such as "--share" sets that CSS property, since the page's policy allows no style attribute.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {string | Attributes} attributes a string is the class @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === 'string' ? {class: attributes} : attributes)) {
    if (value === undefined || value === false) continue;
    if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children. Numbers are shown, even 0.
 * @template {Element} E
 * @param {E} element @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(2).flatMap(child => {
    if (child instanceof Node) return child;
    return child || child === 0 ? document.createTextNode(String(child)) : [];
  }));
  return element;
}

/**
 * Like fill, for a part with controls. The focus stays on the control of the same id, or else moves to the one marked
 * data-default, or to the focusable element that held it, so that a player at the keyboard does not lose their place.
 * @param {HTMLElement} element @param {...Child} children
 */
export function redraw(element, ...children) {
  const focused = document.activeElement;
  const wasWithin = element.contains(focused);
  const holder = focused?.closest('[id][tabindex]')?.id ?? 'main';
  fill(element, ...children);
  if (!wasWithin || !focused) return;
  const same = document.getElementById(focused.id);
  const next = same?.matches(':disabled') === false ? same : element.querySelector('[data-default]:enabled') ?? byId(holder);
  if (next instanceof HTMLElement) next.focus({preventScroll: true});
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {string | Attributes} attributes @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag @param {string | Attributes} attributes @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/**
 * Whatever the action throws, such as a refusal, is shown.
 * @param {string | Attributes} attributes @param {() => unknown} action @param {...Child} children
 */
export function button(attributes, action, ...children) {
  const element = h('button', attributes, ...children);
  element.type = 'button';
  element.addEventListener('click', () => attempt(action));
  return element;
}

/** Runs an action, and shows whatever it throws. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const text = error instanceof Error ? error.message : String(error);
    notify('error', `${text.charAt(0).toUpperCase()}${text.slice(1)}.`);
  }
}

/** Shows a line for a few seconds. @param {'good' | 'error'} tone @param {...Child} children */
export function notify(tone, ...children) {
  const line = h('p', tone, ...children);
  fill(byId('notice'), line);
  setTimeout(() => line.remove(), 5000);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const numberFormat = new Intl.NumberFormat('en-US', {maximumFractionDigits: 4});

/** @param {number} number */
export function grouped(number) {
  return numberFormat.format(number);
}
