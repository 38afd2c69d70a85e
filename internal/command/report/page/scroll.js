// @ts-check
// The page scrolls inside its elements, which a browser does not put back on Back.

/** @typedef {Map<string, [left: number, top: number]>} Offsets */

const scrolling = {
  /** Names the step of the history that is shown. */
  step: '',
  /** Names what is shown. While it stays the same, so do the offsets. */
  page: '',
  /** @type {Map<string, Offsets>} */
  byStep: new Map(),
};

/** In a narrow window, a picker scrolls as a whole. @param {string} within @returns {[name: string, element: Element][]} */
function scrollers(within) {
  return [...document.querySelectorAll(`${within} :is([data-scroll], .picker)`)].map(element => [element.getAttribute('data-scroll') ?? 'frame', element]);
}

/** @param {string} within @returns {Offsets} */
function offsetsIn(within) {
  return new Map(scrollers(within).map(([name, element]) => [name, [element.scrollLeft, element.scrollTop]]));
}

/** @param {Offsets} offsets */
function scrollBack(offsets) {
  for (const [name, element] of scrollers('body')) {
    const [left, top] = offsets.get(name) ?? [element.scrollLeft, element.scrollTop];
    // A long list had been opened further.
    const nextPage = () => element.scrollHeight - element.clientHeight < top - 1 && element.querySelector('button.more:not([hidden])');
    for (let more = nextPage(); more instanceof HTMLElement; more = nextPage()) more.click();
    element.scrollTo(left, top);
  }
}

/**
 * Swaps a view in. On a new step it may scroll to what was chosen; after Back or a save, it is where it was left.
 * @param {Route} route @param {() => void} swap @param {() => void} reveal
 */
function keepingScroll(route, swap, reveal) {
  const page = JSON.stringify([route.view, route.table, route.tab, route.where, route.is]);
  const carried = offsetsIn(page === scrolling.page ? 'body' : '#side');
  scrolling.byStep.set(scrolling.step, offsetsIn('main'));
  if (!history.state) history.replaceState(`${performance.timeOrigin} ${scrolling.byStep.size}`, '');
  const left = scrolling.byStep.get(history.state);
  scrolling.step = history.state;
  scrolling.page = page;
  swap();
  scrollBack(carried);
  reveal();
  if (left) scrollBack(left);
}
