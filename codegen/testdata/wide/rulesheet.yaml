# The shape of a studio's largest table. Benchmarks fill it with rows.
version: 1
go: {package: wide, out: ../../internal/golden/wide}
enums:
  rarity: [common, rare, epic]
tables:
  items:
    source: items.csv
    row: Item
    key: id
    columns:
      id: int
      name: string
      text: string
      rarity: rarity
      level: int
      price: int
      attack: int
      defence: int
      weight: float
      tradable: bool
      skills: list<int>
      upgrade: ref<items>
