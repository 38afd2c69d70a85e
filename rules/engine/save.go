package engine

import (
	"encoding/json"
	"errors"
	"fmt"
)

type saveFile struct {
	header
	Game   string          `json:"game"`
	Tables string          `json:"tables"`
	N      int             `json:"n"`
	State  json.RawMessage `json:"state"`
	// Checksum is the digest of the other fields. It finds damage; it does not
	// stop a player who recomputes it.
	Checksum string `json:"checksum,omitempty"`
}

// Save returns the match as versioned JSON, for [Rules.Resume].
func (m *Match[G, S, A, E]) Save() []byte {
	file := saveFile{
		header: header{Format: saveFormat, Version: version},
		Game:   m.name,
		Tables: m.tables,
		N:      m.N(),
		State:  must(json.Marshal(m.Game.State())),
	}
	file.Checksum = digestOf(file)
	return encodeFile(file)
}

// Resume continues a saved match exactly as it would have gone on. A damaged or
// inconsistent save is an error. One made with other tables loads as long as
// the rows that it names exist, and sets [Match.OtherTables].
func (r Rules[T, G, S, A, E]) Resume(tables T, save []byte) (*Match[G, S, A, E], error) {
	var file saveFile
	if err := decodeFile(save, saveFormat, &file); err != nil {
		return nil, err
	}
	stored := file.Checksum
	file.Checksum = ""
	if digestOf(file) != stored {
		return nil, errors.New("the save is damaged or was edited: its checksum does not match its contents")
	}
	if file.Game != r.Name {
		return nil, fmt.Errorf("the save is of the game %q, not %q", file.Game, r.Name)
	}
	if file.N < 0 {
		return nil, errors.New(`the save is inconsistent: "n" is negative`)
	}
	other := file.Tables != tables.Digest()
	match, err := r.restore(tables, file.State)
	switch {
	case err != nil && other:
		return nil, fmt.Errorf("the save was made with other tables and does not fit these: %w", err)
	case err != nil:
		return nil, fmt.Errorf("the save is inconsistent: %w", err)
	}
	match.earlier, match.OtherTables = file.N, other
	return match, nil
}
