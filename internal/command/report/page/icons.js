// @ts-check

const iconPaths = {
  logo: 'M5 15v-4M10 15V5M15 15V8',
  home: 'M3 9.5 10 3l7 6.5V17h-5v-5H8v5H3z',
  error: 'M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M10 6v5M10 13.7v.1',
  warning: 'M10 3 2.5 16.5h15zM10 8v4M10 14.2v.1',
  excused: 'M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M6.5 10h7',
  good: 'M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M6.5 10.3 9 12.7l4.5-5',
  search: 'M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M13 13l4 4',
  gift: 'M3 7h14v3.5H3zM4.5 10.5V17h11v-6.5M10 7v10M10 7C9 2 4.5 3 6.5 7M10 7c1-5 5.5-4 3.5 0',
  globe: 'M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M2.5 10h15M10 2.5c-4.5 4-4.5 11 0 15 4.5-4 4.5-11 0-15',
  table: 'M3 4h14v12H3zM3 8h14M3 12h14M8 8v8',
  constants: 'M3 6h8M15 6h2M3 14h2M9 14h8M13 4v4M7 12v4',
  pool: 'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M10 3v7h7M10 10l-5 5',
  ladder: 'M2.5 16.5H7V12h4.5V7.5H16V3',
  bands: 'M2.5 7h15v6h-15zM7 7v6M13 7v6',
  chain: 'M3 4.5h14M5 8.3h10M7 12h6M9 15.7h2',
  pity: 'M2.5 16h5c5 0 5-12 7.5-12h2.5',
  exchange: 'M3.5 7h13M13 3.5 16.5 7M16.5 13h-13M7 16.5 3.5 13',
  upload: 'M10 13V3.5M6.5 7 10 3.5 13.5 7M3.5 12.5v4h13v-4',
  theme: 'M16.5 11.5A7 7 0 1 1 8.5 3.5a5.5 5.5 0 0 0 8 8',
  menu: 'M3 5.5h14M3 10h14M3 14.5h14',
  close: 'M5 5l10 10M15 5 5 15',
  next: 'M8 5l5 5-5 5',
  previous: 'M12 5l-5 5 5 5',
};

/** @param {keyof typeof iconPaths} name */
function icon(name) {
  return svg('svg', {class: `icon icon-${name}`, viewBox: '0 0 20 20', 'aria-hidden': true}, svg('path', {d: iconPaths[name]}));
}

/** @param {TableInfo} table */
function tableIcon(table) {
  return icon(table.meanings[0] ?? (table.constants ? 'constants' : 'table'));
}
