// @ts-check

/** @typedef {string | number | string[] | undefined} Argument */

/** A stretch of a sentence: a template's own words, or an argument. @typedef {{text: string, isArgument?: boolean}} Run */

/** An optional part, or a placeholder with its style. */
const templatePiece = /\{\?((?:[^{}]|\{[^{}]*\})*)\}|\{(\w+)(?::([^{}]*))?\}/g;

/** Each template's translation. It is empty in English. @type {Record<string, string>} */
const catalogue = JSON.parse(document.getElementById('catalogue')?.textContent ?? '{}');

/**
 * Words one whole sentence or label, in the page's language. The template is always one literal in single quotes,
 * so that it can be extracted, and has these of the forms of Go's message.Template:
 *
 *   {name}  {name:grouped}  {name:quoted}  {name:code}  {names:commas}  {rows:# row|# rows}  {? of {group}}
 *
 * A translation also has {rows:#} and {names:、}.
 *
 * @param {string} template @param {Record<string, Argument>} args
 */
function say(template, args = {}) {
  const runs = runsOf(catalogue[template] ?? template, args).filter(run => run.text);
  return runs.map((run, i) => i && template in catalogue ? spaced(runs[i - 1], run) : run.text).join('');
}

/** Puts whole sentences one after another. A Chinese full stop brings its own space. @param {(string | false | undefined)[]} list */
function sentences(list) {
  return list.filter(Boolean).map(String).reduce((text, next) => text + (text && !text.endsWith('。') ? ' ' : '') + next, '');
}

/** @param {string} template @param {Record<string, Argument>} args @returns {Run[]} */
function runsOf(template, args) {
  const isGiven = (/** @type {Argument} */ value) => Array.isArray(value) ? value.length > 0 : Boolean(value);
  /** @type {Run[]} */
  const runs = [];
  let from = 0;
  for (const {0: whole, 1: optional, 2: name, 3: style, index} of template.matchAll(templatePiece)) {
    runs.push({text: template.slice(from, index)});
    from = index + whole.length;
    if (name) runs.push({text: styled(args[name] ?? '', style ?? ''), isArgument: true});
    else if ([...optional.matchAll(templatePiece)].every(piece => isGiven(args[piece[2]]))) runs.push(...runsOf(optional, args));
  }
  return [...runs, {text: template.slice(from)}];
}

/** Sets a Latin argument off from the Chinese beside it, as Go's messages do. @param {Run} last @param {Run} run */
function spaced(last, run) {
  const isLatinNext = run.isArgument && /^[!-~]/.test(run.text) && /\p{sc=Han}$/u.test(last.text);
  const wasLatin = last.isArgument && /[!-~]$/.test(last.text) && /^\p{sc=Han}/u.test(run.text);
  if (isLatinNext || wasLatin) return ` ${run.text}`;
  return !run.isArgument && /[，。、；：？！）]$/.test(last.text) ? run.text.replace(/^ /, '') : run.text;
}

/** @param {string | number | string[]} value @param {string} style */
function styled(value, style) {
  const [one, other] = style === '#' ? [style, style] : style.split('|');
  if (other !== undefined) {
    const count = Array.isArray(value) ? value.length : value;
    return (String(count) === '1' ? one : other).replaceAll('#', typeof count === 'number' ? grouped(count) : count);
  }
  if (Array.isArray(value)) return value.join(/^[、，；]$/.test(style) ? style : ', ');
  if (style === 'grouped' && typeof value === 'number') return grouped(value);
  if (style === 'quoted') return `"${value}"`;
  return style === 'code' ? `\`${value}\`` : String(value);
}
