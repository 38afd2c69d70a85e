// @ts-check

/** The server refuses more. Asking first spares sending it. */
const maxUpload = 32 << 20;

/** @typedef {{name: string, data: Blob, as: string}} Upload `as` is the project's file that the user chose for it, or empty */

const trying = {
  /** The files in the dialog, oldest first. @type {Upload[]} */
  uploads: [],
  /** Counts trials, so that a slow one gives way to a later. */
  turn: 0,
};

function acceptDrops() {
  const carriesFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', event => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    document.body.dataset.drop = say('Drop a sheet to see what it would change');
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', event => event.relatedTarget || document.body.classList.remove('dropping'));
  addEventListener('drop', event => {
    document.body.classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    addFiles([...event.dataTransfer.files]).catch(complain);
  });
}

function chooseFile() {
  const input = h('input', {type: 'file', accept: '.xlsx,.xlsm,.csv,.tsv,.po', multiple: true});
  input.addEventListener('change', () => input.files?.length && addFiles([...input.files]).catch(complain));
  input.click();
}

function previewDialog() {
  return /** @type {HTMLDialogElement} */ (byId('preview'));
}

/** Tries some files together with those already in the dialog. @param {File[]} files */
async function addFiles(files) {
  // A copy can be sent again after the file on the disk has changed or gone.
  const copy = async (/** @type {File} */ file) => ({name: file.name, data: file.size > maxUpload ? file : new Blob([await file.arrayBuffer()]), as: ''});
  const added = await Promise.all(files.map(copy)), dialog = previewDialog(), earlier = dialog.open ? trying.uploads : [];
  for (const upload of added) upload.as = earlier.find(old => old.name === upload.name)?.as ?? '';
  trying.uploads = [...earlier.filter(old => !added.some(upload => upload.name === old.name)), ...added];
  dialog.setAttribute('aria-label', say('What a file would change'));
  if (!dialog.open) dialog.showModal();
  await tryFiles();
}

/** What an open dialog says depends on the saved sheets too. */
function retryFiles() {
  if (previewDialog().open) tryFiles().catch(complain);
}

/** Shows what would change if the uploads replaced files of the project. */
async function tryFiles() {
  const turn = ++trying.turn, dialog = previewDialog(), uploads = trying.uploads, edition = app.store?.summary.edition;
  if (!uploads.length) return dialog.close();
  const scrolled = dialog.querySelector('.picked')?.scrollTop ?? 0, body = h('div', 'picked', h('p', 'soft', say('Checking…')));
  const title = uploads.length > 1 ? say('{count:grouped} files together', {count: uploads.length}) : uploads[0].name;
  fill(dialog, h('header', {},
    h('div', {}, h('h1', {}, title), h('span', 'soft', say('Nothing is saved.{? This is for the edition {edition}.}', {edition}))),
    button({class: 'quiet', 'aria-label': say('Close')}, () => dialog.close(), icon('close'))), body);
  const trial = await send(uploads);
  if (turn !== trying.turn) return;
  const isSaidBelow = trial.uploads?.some(choice => choice.message === trial.message);
  fill(body, uploads.map((upload, i) => uploadLine(upload, trial.uploads?.[i] ?? {})),
    trial.message && !isSaidBelow && callout('error', prose(trial.message)),
    ...'problems' in trial ? previewParts(trial) : []);
  body.scrollTop = scrolled;
  revealFault(body);
}

/** Says which file an upload stands for, and lets the user choose another. @param {Upload} upload @param {FileChoice} choice */
function uploadLine(upload, {file, choices = [], message}) {
  const choose = (/** @type {string} */ as) => {
    upload.as = as;
    retryFiles();
  };
  const remove = () => {
    trying.uploads = trying.uploads.filter(other => other !== upload);
    retryFiles();
  };
  const label = say('{name} in place of', {name: upload.name});
  return h('div', 'upload',
    file ? h('label', {}, label, dropdown(label, choices.map(name => [name, name]), file, choose)) : h('strong', {}, upload.name),
    trying.uploads.length > 1 && button({class: 'quiet', 'aria-label': say('Leave out {name}', {name: upload.name})}, remove, icon('close')),
    message && h('p', {}, prose(message)),
    !file && choices.length > 0 && h('div', 'chips', choices.map(name => button({}, () => choose(name), name))));
}

/** @param {Upload[]} uploads @returns {Promise<Trial>} */
async function send(uploads) {
  const body = new Blob(uploads.map(upload => upload.data));
  if (body.size > maxUpload) return {message: say('That is more than {megabytes} MB, the most that can be tried here.', {megabytes: maxUpload >> 20})};
  const query = new URLSearchParams(uploads.flatMap(({name, as, data}) => [['name', name], ['as', as], ['size', String(data.size)]]));
  try {
    const response = await fetch(`preview?${query}`, {method: 'POST', body});
    return response.ok ? await response.json() : {message: await response.text()};
  } catch {
    return {message: say('The file could not be sent. Is `rulesheet serve` still running?')};
  }
}

/** @param {Preview} preview @returns {Child[]} */
function previewParts(preview) {
  const {fresh, fixed, masked, moveCount, rowCount} = preview;
  const partOf = (/** @type {number} */ shown, /** @type {number} */ all) => shown < all && say('the first {count:grouped}', {count: shown});
  // Where something could not be compared, a note says so, and 0 would be a guess.
  const compared = (/** @type {number} */ count) => count || !preview.notes ? grouped(count) : '?';
  const from = (/** @type {string} */ table, /** @type {string} */ label, /** @type {string | undefined} */ edition) =>
    [h('span', {}, named({name: table, label})), edition && h('span', 'tag id', say('only in {edition}', {edition}))];
  const problems = h('div', 'stack'), more = paged(problems, preview.problems, problem => problemDetail(problem, []), 3);
  const hasMeans = preview.moves.some(move => move.means);
  /** @type {Record<string, string>} */
  const changes = {added: say('added'), removed: say('removed'), changed: say('changed')};
  return [
    h('div', 'stats', stat(say('{fresh:new problem|new problems}', {fresh}), h('span', fresh ? 'down' : '', grouped(fresh))),
      stat(say('{fixed:problem fixed|problems fixed}', {fixed}), grouped(fixed)),
      stat(say('{moveCount:figure of the odds moves|odds that move}', {moveCount}), compared(moveCount)),
      stat(say('{rowCount:row that changes|rows that change}', {rowCount}), compared(rowCount))),
    masked > 0 && h('p', 'note masked', say(
      '{masked:# earlier problem is|# earlier problems are} not counted as fixed: a new one is in the same place, or keeps the check from being made.', {masked})),
    preview.notes?.map(note => h('p', 'note', note)),
    preview.problems.length > 0 && [problems, more],
    preview.moves.length > 0 && card(say('How the odds would move'), partOf(preview.moves.length, moveCount),
      figureTable([say('From'), say('Outcome'), `>${say('Chance')}`, hasMeans ? `>${say('Average')}` : ''], preview.moves, move => [
        from(move.table, move.group, move.edition), named(move.prize), change(move.chances, move.chanceDirection),
        move.means && change(move.means, move.meanDirection)])),
    preview.rows.length > 0 && card(say('Rows'), partOf(preview.rows.length, rowCount),
      figureTable([say('Row'), '', say('Cells')], preview.rows, row => [
        from(row.table, row.key, row.edition), h('span', 'tag', changes[row.change]),
        row.cells.map(([column, old, now]) => h('span', 'cell-change', h('span', 'soft', `${column} `), row.change === 'changed' ? change([old, now]) : old || now))])),
  ];
}

/** @param {[string, string]} texts @param {Direction} [direction] */
function change([old, now], direction) {
  if (old === now) return h('span', 'soft', now);
  const arrow = direction ? {up: ' ▲', down: ' ▼'}[direction] : '';
  return h('span', {}, h('span', 'soft', `${old || say('blank')} → `), h('strong', direction ?? '', (now || say('blank')) + arrow));
}
