package adopt

import "path/filepath"

const exampleTables = `
enums:
  rarity: [common, rare, epic]

tables:
  items:
    source: sheets/items.csv
    row: Item
    key: id
    columns:
      id: int
      name: {type: string, unique: true}
      rarity: rarity
      price: {type: int, minimum: 0}

  drops:
    source: sheets/drops.csv
    columns:
      box: string
      item: ref<items>
      weight: int
    pool: {group: box, weight: weight, total: 100, outcome: item}

  levels:
    source: sheets/levels.csv
    key: level
    columns:
      level: int
      exp: int
    ladder: {step: level, threshold: exp}
`

func exampleFiles(file string, languages []string) []newFile {
	sheet := func(name string) string { return filepath.Join(filepath.Dir(file), "sheets", name) }
	return []newFile{
		{file, firstLines(languages) + exampleTables},
		{
			sheet("items.csv"),
			"id,name,rarity,price\n1001,Wooden Sword,common,10\n1002,Steel Shield,rare,120\n1003,Dragon Bow,epic,900\n",
		},
		{sheet("drops.csv"), "box,item,weight\nwood_box,1001,90\nwood_box,1002,10\ngold_box,1002,75\ngold_box,1003,25\n"},
		{sheet("levels.csv"), "level,exp\n1,0\n2,100\n3,250\n4,500\n"},
	}
}
