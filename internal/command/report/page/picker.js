// @ts-check

/**
 * A searchable list of links, for choosing what is shown beside it. Only those on its page are made.
 * @template T
 * @param {string} prompt @param {T[]} choices @param {number} chosen an index, or -1 @param {string} query
 * @param {{route: (choice: T) => Route, text: (choice: T) => string, content: (choice: T) => Child}} of
 */
function pickerSide(prompt, choices, chosen, query, of) {
  const pageSize = 200;
  const list = h('nav', {class: 'picker-list', 'aria-label': prompt, 'data-scroll': 'picker'});
  const filter = (/** @type {string} */ text) => {
    const matches = matcher(text), found = choices.filter(choice => !text || matches(of.text(choice)));
    // A choice far down the list is shown at its top instead.
    if (found.indexOf(choices[chosen]) >= pageSize) found.unshift(...found.splice(found.indexOf(choices[chosen]), 1));
    const options = h('div');
    const more = paged(options, found, choice => link({...of.route(choice), q: text || undefined},
      {id: `choice${href(of.route(choice))}`, class: 'option', 'aria-current': choice === choices[chosen]}, of.content(choice)), pageSize);
    fill(list, options, more, !found.length && h('p', 'soft none', say('Nothing matches.')));
  };
  filter(query);
  steer(list, step => {
    const links = [...list.querySelectorAll('a')], at = links.findIndex(option => option === document.activeElement);
    const next = links[Math.max(0, Math.min(at + step, links.length - 1))];
    next?.focus();
    next?.click();
  });
  const search = searchBox(prompt, query, text => {
    remember({q: text || undefined});
    filter(text);
  });
  return h('div', 'picker-side', search, list);
}

function revealChoice() {
  document.querySelector('.picker-list [aria-current]')?.scrollIntoView({block: 'nearest'});
}
