# Every type and every meaning. ../v1.snapshot and ../v2.snapshot were exported from this
# file and must load in every release, so add no table or column here: start another project.
version: 1
snapshot: 2
go: {package: sample, out: ../../internal/golden/sample}
editions:
  event: {patch: {items: event.csv}}
enums:
  rarity: [common, rare, epic]
  kind: {item: 10, box: 20, gold: -1}
  element: [fire, ice, wind]
structs:
  cost: {item: ref<items>, count: int}
  mend: {share: chance}
  entry: {what: string, weight: int, count: int}
tables:
  items:
    source: items.csv
    row: Item
    key: id
    doc: What can be owned.
    columns:
      id: int
      name: {type: string, unique: true, doc: Shown in the shop.}
      rarity: rarity
      upgrade: {type: ref<items>, none: 0}
    index: [rarity, upgrade]
  scalars:
    source: scalars.csv
    key: code
    columns:
      code: string
      big: int
      small: int32
      natural: uint32
      huge: uint64
      ratio: float
      mult: decimal
      crit: chance
      flag: bool
      maybe: int?
      note: string?
  moments:
    source: moments.csv
    key: [day, at]
    columns: {day: date, at: datetime, wait: duration}
  compounds:
    source: compounds.csv
    columns:
      ids: list<int>
      gear: {type: list<ref<items>>, none: 0}
      price: cost?
      recipe: list<cost>
      bonus: map<element,decimal>
      stock: map<ref<items>,int>
      resists: flags<element>
      kind: kind
      what: {type: ref, by: kind, to: {item: items, box: items.id, gold: null}}
      effect: {type: union, by: kind, to: {item: cost, box: mend, gold: null}}
      either: ref<items|levels.level>
  drops:
    source: drops.csv
    row: Drop
    columns: {box: string, slot: int, prize: string?, weight: decimal, min: int, max: int}
    pool: {group: box, slot: slot, weight: weight, outcome: prize, nest: prize, count: [min, max], loops: true}
  extras:
    source: extras.csv
    key: prize
    columns: {prize: string, chance: chance}
    pool: {weight: chance, independent: true}
  hoards:
    source: hoards.csv
    key: name
    columns: {name: string, rolls: int, miss: int, entries: list<entry>}
    pool: {entries: entries, weight: weight, outcome: what, nest: what, count: count, rolls: rolls, miss: miss}
  levels:
    source: levels.csv
    columns: {curve: rarity, level: int, xp: int}
    ladder: {group: curve, step: level, threshold: xp, strict: false}
  ranks:
    source: ranks.csv
    columns: {name: string, from: decimal?, to: decimal?}
    bands: {from: from, to: to}
  forge:
    source: forge.csv
    key: step
    columns: {step: int, chance: chance, back: int?}
    chain: {step: step, chance: chance, fallback: back}
  banners:
    source: banners.csv
    key: id
    columns: {id: int32, base: chance, soft: int?, ramp: chance?, hard: int}
    pity: {base: base, softFrom: soft, softStep: ramp, hard: hard}
  config:
    source: config.csv
    layout: constants
    columns: {max_level: int, first_item: ref<items>, first_box: ref<drops.box>}
