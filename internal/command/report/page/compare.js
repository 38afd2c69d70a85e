// @ts-check
// Reads a searched value as a sheet's cell is read, and compares it with cells exactly. Nothing here is ever shown.

/** @typedef {[top: bigint, bottom: bigint]} Ratio the bottom is above 0 */

/** @type {(a: Ratio, b: Ratio) => Ratio} */
const ratioTimes = (a, b) => [a[0] * b[0], a[1] * b[1]];
/** @type {(a: Ratio, b: Ratio) => Ratio} */
const ratioPlus = (a, b) => [a[0] * b[1] + b[0] * a[1], a[1] * b[1]];
/** @type {(a: Ratio, b: Ratio) => number} */
const compareRatios = (a, b) => orderOf(a[0] * b[1], b[0] * a[1]);
/** @type {<T>(a: T, b: T) => number} */
const orderOf = (a, b) => a < b ? -1 : a > b ? 1 : 0;

/** Reads such as "-1,500.25" or "1e-7". @param {string} text @returns {Ratio | undefined} */
function readDecimal(text) {
  const match = /^([-+]?)(?=\.?\d)([1-9]\d{0,2}(?:,\d{3})+|\d*)(?:\.(\d*))?(?:e([-+]?\d{1,3}))?$/i.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  const digits = BigInt(sign + whole.replaceAll(',', '') + fraction), power = Number(exponent) - fraction.length;
  return power < 0 ? [digits, 10n ** BigInt(-power)] : [digits * 10n ** BigInt(power), 1n];
}

/** Reads a percentage or a fraction. @param {string} text @returns {Ratio | undefined} */
function readShare(text) {
  const [, digits = '', sign, under = ''] = /^(.*?) ?(?:([%‰])|\/ ?(.*))$/.exec(text) ?? [];
  const top = readDecimal(digits), bottom = readDecimal(sign ? (sign === '%' ? '100' : '1000') : under);
  return top && bottom && bottom[0] > 0n ? ratioTimes(top, [bottom[1], bottom[0]]) : undefined;
}

/** @param {string} text */
function readNumber(text) {
  return readDecimal(text) ?? readShare(text);
}

/** @type {[milliseconds: bigint, names: string][]} */
const timeUnits = [
  [86_400_000n, 'd|days?|天'], [3_600_000n, 'h|hrs?|hours?|小时'], [60_000n, 'm|mins?|minutes?|分钟?'], [1000n, 's|secs?|seconds?|秒'], [1n, 'ms|毫秒']];
const durationTerms = new RegExp(`^${timeUnits.map(([, names]) => `(?:([\\d.,]+) ?(?:${names}) *)?`).join('')}$`, 'i');

/** Reads "1h30m" or "01:30:00" as seconds. @param {string} text @returns {Ratio | undefined} */
function readDuration(text) {
  const unsigned = text.replace(/^[-+]/, '').replace(/^(\d+):([0-5]?\d):([0-5]?\d(?:\.\d+)?)$/, '$1h$2m$3s');
  const terms = unsigned && durationTerms.exec(unsigned);
  if (!terms) return undefined;
  /** @type {Ratio} */
  let total = [0n, 1n];
  for (const [i, [milliseconds]] of timeUnits.entries()) {
    const amount = readDecimal(terms[i + 1] ?? '0');
    if (!amount) return undefined;
    total = ratioPlus(total, ratioTimes(amount, [milliseconds, 1000n]));
  }
  return text.startsWith('-') ? [-total[0], total[1]] : total;
}

/** Reads a number, a chance or a duration. @param {ColumnInfo} column @param {string} text @returns {Ratio | undefined} */
function readAmount(column, text) {
  const bare = readDecimal(text), unit = readNumber(column.bare ?? '1');
  if (!bare || !unit) return column.measure === 'duration' ? readDuration(text) : readShare(text);
  // With no scale, 5 could be 5% or 5 in 10,000.
  return column.measure === 'chance' && !column.bare && bare[0] !== 0n ? undefined : ratioTimes(bare, unit);
}

const momentParts = /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[t ]?(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?)? ?(z|[-+]\d\d:\d\d)?$/i;

/** Reads a date whose year comes first, into texts that sort in time's order. @param {string} text */
function readMoment(text) {
  const match = momentParts.exec(text);
  if (!match) return undefined;
  const [, year, month, day, hour, minute, second = '00', fraction = '', zone] = match;
  return {
    day: `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`,
    clock: hour ? `${hour.padStart(2, '0')}:${minute}:${second}.${fraction.padEnd(9, '0')}` : '',
    zone: zone?.toUpperCase(),
  };
}

/**
 * Returns what says whether a row's cell, which must hold a value, is below (-1), at (0) or above (1) a text's value;
 * or undefined if the text is no value of the column.
 * @param {Table} table @param {number} column @param {string} text @returns {((row: number) => number) | undefined}
 */
function comparer(table, column, text) {
  const info = table.columns[column], {cells, order} = table.vectors[column];
  const textAt = (/** @type {number} */ row) => cellText(cells[row]);
  switch (info.measure) {
    case undefined: return undefined;
    case 'enum': return enumComparer(info.members ?? [], textAt, text);
    case 'date': case 'datetime': return momentComparer(info, textAt, order ?? [], text);
    case 'bool': {
      const wanted = [/^(false|no|n|0|否)$/i, /^(true|yes|y|1|是)$/i].findIndex(words => words.test(text));
      return wanted < 0 ? undefined : row => orderOf(Number(textAt(row) === 'true'), wanted);
    }
  }
  const bound = readAmount(info, text);
  // The page shows points, so where the sheet has commas, 1,500 could be either number.
  if (!bound || table.info.decimalComma && text.includes(',')) return undefined;
  const near = Number(bound[0]) / Number(bound[1]), slack = Math.abs(near) * 1e-12 || Infinity;
  /** @type {Map<string, number>} */
  const settled = new Map();
  return row => {
    // Floats decide only what is far from the bound.
    const gap = (order ? order[row] : Number(textAt(row))) - near;
    if (Math.abs(gap) > slack || bound[0] === 0n) return Math.sign(gap);
    const cell = textAt(row), sign = settled.get(cell) ?? compareRatios(readAmount(info, cell) ?? bound, bound);
    settled.set(cell, sign);
    return sign;
  };
}

/** @param {Member[]} members @param {(row: number) => string} textAt @param {string} text */
function enumComparer(members, textAt, text) {
  const spelled = (/** @type {(name: string) => boolean} */ fits) => members.filter(m => [m.name, ...m.aliases ?? []].some(fits));
  const pattern = textPattern(text, true);
  const wanted = [spelled(name => name === text), spelled(name => pattern.test(name)), members.filter(m => m.number === text)].find(found => found.length);
  if (wanted?.length !== 1) return undefined;
  const signs = new Map(members.map(m => [m.name, orderOf(BigInt(m.number), BigInt(wanted[0].number))]));
  return (/** @type {number} */ row) => signs.get(textAt(row)) ?? NaN;
}

/**
 * A day alone stands for the whole day. A time with no offset is on the table's clock, as its cells are.
 * @param {ColumnInfo} info @param {(row: number) => string} textAt @param {number[]} seconds @param {string} text
 * @returns {((row: number) => number) | undefined}
 */
function momentComparer(info, textAt, seconds, text) {
  const bound = readMoment(text);
  if (!bound || (info.measure === 'date' ? bound.clock || bound.zone : bound.zone && !bound.clock) || bound.clock >= '24') return undefined;
  if (!new Date(bound.day).toJSON()?.startsWith(bound.day)) return undefined;
  const clockAt = (/** @type {number} */ row) => readMoment(textAt(row))?.clock ?? '';
  if (!bound.zone) return row => orderOf(textAt(row).slice(0, 10), bound.day) || (bound.clock ? orderOf(clockAt(row), bound.clock) : 0);
  const whole = Date.parse(`${bound.day}T${bound.clock.slice(0, 8)}${bound.zone}`) / 1000;
  const fractionOf = (/** @type {string} */ clock) => Number(clock.slice(8));
  if (Number.isNaN(whole)) return undefined;
  return row => {
    if (Math.abs(seconds[row] - whole) > 2) return orderOf(seconds[row], whole);
    const fraction = fractionOf(clockAt(row));
    return orderOf(Math.round(seconds[row] - fraction), whole) || orderOf(fraction, fractionOf(bound.clock));
  };
}
