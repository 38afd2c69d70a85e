/** An answer other than 200: a refusal (409), or a call that did not reach the rules. */
export class CallError extends Error {
  /** @param {number} status @param {string} code @param {string} message */
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/**
 * Posts JSON, and returns the answer. The caller says what type that is.
 * @template T
 * @param {string} path @param {object} body @param {Record<string, string>} headers
 * @returns {Promise<T>}
 */
export async function post(path, body = {}, headers = {}) {
  const request = {method: 'POST', headers: {'Content-Type': 'application/json', ...headers}, body: JSON.stringify(body)};
  const response = await fetch(path, request).catch(() => {
    throw new CallError(0, 'NO_ANSWER', 'the server does not answer');
  });
  if (response.ok) return response.json();
  /** @type {{error: {code: string, message: string}}} */
  const {error} = await response.json().catch(() => ({error: {code: '', message: `the server answered ${response.status}`}}));
  throw new CallError(response.status, error.code, error.message);
}
