// @ts-check

/** The server refuses more. Asking first spares sending it. */
const maxUpload = 32 << 20;

function acceptDrops() {
  const carriesFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', event => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', event => event.relatedTarget || document.body.classList.remove('dropping'));
  addEventListener('drop', event => {
    document.body.classList.remove('dropping');
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    tryFile(file, '');
  });
}

function chooseFile() {
  const input = h('input', {type: 'file', accept: '.xlsx,.xlsm,.csv,.tsv'});
  input.addEventListener('change', () => input.files?.[0] && tryFile(input.files[0], ''));
  input.click();
}

/** Shows what would change if a file replaced one of the project's. @param {File} file @param {string} as which one, if its name does not say */
async function tryFile(file, as) {
  const dialog = /** @type {HTMLDialogElement} */ (byId('preview')), body = h('div', 'picked', h('p', 'soft', 'Checking…'));
  const subtitle = h('span', 'soft', 'Nothing is saved.');
  fill(dialog, h('header', {}, h('div', {}, h('h1', {}, file.name), subtitle),
    button({class: 'quiet', 'aria-label': 'Close'}, () => dialog.close(), icon('close'))), body);
  if (!dialog.open) dialog.showModal();
  const answer = await upload(file, as);
  if ('message' in answer) {
    fill(body, h('p', {}, prose(answer.message)), h('div', 'chips', answer.choices?.map(choice => button({}, () => tryFile(file, choice), choice))));
  } else {
    subtitle.textContent = `If it replaced ${answer.file}. Nothing is saved.`;
    revealFault(fill(body, ...previewParts(answer)));
  }
}

/** @param {File} file @param {string} as @returns {Promise<Question | Preview>} */
async function upload(file, as) {
  if (file.size > maxUpload) return {message: `The file is larger than ${maxUpload >> 20} MB, the most that can be tried here.`};
  try {
    const response = await fetch(`preview?${new URLSearchParams({name: file.name, as})}`, {method: 'POST', body: file});
    return response.ok ? await response.json() : {message: await response.text()};
  } catch {
    return {message: 'The file could not be sent. Is `rulesheet serve` still running?'};
  }
}

/** @param {Preview} preview @returns {Child[]} */
function previewParts(preview) {
  const partOf = (/** @type {number} */ shown, /** @type {number} */ all) => shown < all && `the first ${grouped(shown)}`;
  const problems = h('div', 'stack'), more = paged(problems, preview.problems, problem => problemDetail(problem, []), 3);
  const hasMeans = preview.moves.some(move => move.means);
  return [
    h('div', 'stats', stat('new problems', h('span', preview.fresh ? 'down' : '', grouped(preview.fresh))), stat('problems fixed', grouped(preview.fixed)),
      stat('odds that move', grouped(preview.moveCount)), stat('rows that change', grouped(preview.rowCount))),
    preview.notes?.map(note => h('p', 'note', note)),
    preview.problems.length > 0 && [problems, more],
    preview.moves.length > 0 && card('How the odds would move', partOf(preview.moves.length, preview.moveCount),
      figureTable(['From', 'Outcome', '>Chance', hasMeans ? '>Average' : ''], preview.moves, move => {
        const direction = move.values[1] > move.values[0] ? 'up' : 'down';
        return [named({name: move.table, label: move.group}), named(move.prize), change(move.chances, direction), move.means && change(move.means, direction)];
      })),
    preview.rows.length > 0 && card('Rows', partOf(preview.rows.length, preview.rowCount),
      figureTable(['Row', '', 'Cells'], preview.rows, row => [
        named({name: row.table, label: row.key}), h('span', 'tag', row.change),
        row.cells.map(([column, old, now]) => h('span', 'cell-change', h('span', 'soft', `${column} `), row.change === 'changed' ? change([old, now], '') : old || now))])),
  ];
}

/** @param {[string, string]} texts @param {'up'|'down'|''} direction */
function change([old, now], direction) {
  if (old === now) return h('span', 'soft', now);
  const arrow = {up: ' ▲', down: ' ▼', '': ''}[direction];
  return h('span', {}, h('span', 'soft', `${old || 'blank'} → `), h('strong', direction, (now || 'blank') + arrow));
}
