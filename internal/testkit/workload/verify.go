package workload

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Verify returns an error unless the JSON documents together hold each item once, with every value as its sheet has it.
func (w Workload) Verify(documents [][]byte) error {
	missing := map[string]string{}
	for n := range w.Tables {
		for _, row := range w.items(n) {
			missing[row[0]] = canonical(row)
		}
	}
	for _, document := range documents {
		if !json.Valid(document) {
			return errors.New("a file is not valid JSON")
		}
		// Each compiler nests its tables in its own way, but an item is always an object with none inside it.
		for rest := range bytes.SplitSeq(document, []byte("{")) {
			object := rest[:bytes.IndexByte(rest, '}')+1]
			if !bytes.Contains(object, []byte(`"`+namePrefix)) {
				continue
			}
			var item exportedItem
			if err := json.Unmarshal(append([]byte("{"), object...), &item); err != nil {
				return err
			}
			if got, want := canonical(item.cells()), missing[item.ID.String()]; got != want {
				return fmt.Errorf("the row %q should be %q", got, want)
			}
			delete(missing, item.ID.String())
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%d of %d rows are missing", len(missing), w.Tables*w.Rows)
	}
	return nil
}

// exportedItem is a row of any compiler's JSON. Tableau quotes its ints, leaves out zeros, and adds "List" to a list's name.
type exportedItem struct {
	ID, Level, Price, Attack, Stack, Rate, Category json.Number
	Name, About                                     string
	Rarity                                          json.RawMessage
	Tradable                                        bool
	Skills, SkillsList                              []json.Number
}

func (e exportedItem) cells() []string {
	number := func(n json.Number) string { return cmp.Or(n.String(), "0") }
	var skills []string
	for _, skill := range slices.Concat(e.Skills, e.SkillsList) {
		skills = append(skills, skill.String())
	}
	return []string{
		number(e.ID), e.Name, e.About, e.rarity(), number(e.Level), number(e.Price), number(e.Attack), number(e.Stack),
		number(e.Rate), strconv.FormatBool(e.Tradable), strings.Join(skills, "|"), number(e.Category),
	}
}

// rarity takes an enum's value by its number, its name, or its name in Tableau's style.
func (e exportedItem) rarity() string {
	if value, err := strconv.Atoi(string(e.Rarity)); err == nil && value >= 0 && value < len(rarities) {
		return rarities[value]
	}
	return strings.TrimPrefix(strings.ToLower(strings.Trim(string(e.Rarity), `"`)), "rarity_")
}

// canonical joins a row's cells, with one spelling for each float.
func canonical(row []string) string {
	at := slices.Index(header, "rate")
	rate, _ := strconv.ParseFloat(row[at], 64)
	return strings.Join(slices.Concat(row[:at], []string{fmt.Sprint(rate)}, row[at+1:]), ",")
}
