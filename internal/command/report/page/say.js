// @ts-check

/** @typedef {string | number | string[] | undefined} Argument */

/** An optional part, or a placeholder with its style. */
const templatePiece = /\{\?((?:[^{}]|\{[^{}]*\})*)\}|\{(\w+)(?::([^{}]*))?\}/g;

/**
 * Words one whole sentence or label, in the summary's catalogue if that has it. The template is always one literal
 * in single quotes, so that it can be extracted, and has these of the forms of Go's message.Template:
 *
 *   {name}  {name:grouped}  {name:quoted}  {name:code}  {names:commas}  {rows:# row|# rows}  {? of {group}}
 *
 * @param {string} template @param {Record<string, Argument>} args
 */
function say(template, args = {}) {
  return fillIn(app.store?.summary.catalogue?.[template] ?? template, args);
}

/** @param {string} template @param {Record<string, Argument>} args @returns {string} */
function fillIn(template, args) {
  const isGiven = (/** @type {Argument} */ value) => Array.isArray(value) ? value.length > 0 : Boolean(value);
  return template.replace(templatePiece, (_, optional, name, style) => {
    if (name) return styled(args[name] ?? '', style ?? '');
    const isWanted = [...optional.matchAll(templatePiece)].every(piece => isGiven(args[piece[2]]));
    return isWanted ? fillIn(optional, args) : '';
  });
}

/** @param {string | number | string[]} value @param {string} style */
function styled(value, style) {
  const [one, other] = style.split('|');
  if (other !== undefined) {
    const count = Array.isArray(value) ? value.length : value;
    return (String(count) === '1' ? one : other).replaceAll('#', typeof count === 'number' ? grouped(count) : count);
  }
  if (Array.isArray(value)) return value.join(', ');
  if (style === 'grouped' && typeof value === 'number') return grouped(value);
  if (style === 'quoted') return `"${value}"`;
  return style === 'code' ? `\`${value}\`` : String(value);
}
