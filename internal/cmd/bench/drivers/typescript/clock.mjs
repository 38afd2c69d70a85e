/**
 * Returns the seconds of CPU time so far, with the collector's and the compiler's threads. A busy machine changes it little.
 * @returns {number}
 */
export function now() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}
