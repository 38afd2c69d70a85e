package luban

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rulesheet/rulesheet/internal/base/header"
	"github.com/rulesheet/rulesheet/internal/base/lazy"
	"github.com/rulesheet/rulesheet/internal/base/lists"
	"github.com/rulesheet/rulesheet/internal/base/message"
	"github.com/rulesheet/rulesheet/internal/command/adopt/carry"
	"github.com/rulesheet/rulesheet/internal/command/adopt/plan"
)

// draft is one attempt at writing a project's tables. The first finds which keys can be carried over, so that the
// second has refs to those alone.
type draft struct {
	*project
	out *plan.Project
	// names gives each table's name in the project file, and columns holds those of its columns that refs may go to.
	names   map[*table]string
	columns map[columnID]bool

	declaredEnums map[*enum]*declaredEnum
	types         carry.Types
	// streamed gives the name of each bean's struct for streams.
	streamed map[streamedID]string
	// within holds the beans that are being declared, from the outermost.
	within   []*bean
	editions map[string][]string
	taggable []*plan.Table
	// tagsShareKeys says that rows with different tags have one key, so that no build can have them all.
	tagsShareKeys bool
	// written holds the columns that have been carried over.
	written map[columnID]bool
	// read holds the titles that some column or field reads.
	read map[*title]bool
	// current is the table and the title of the column that is being written.
	current      *table
	currentTitle *title
	// targets are those that get the current table.
	targets  []string
	hasTimes bool
}

type columnID struct {
	table  *table
	column string
}

func (l *project) migrate() {
	l.linkBeans()
	for _, t := range l.tables {
		l.findSheets(t)
	}
	l.write(l.plan, l.write(&plan.Project{}, nil).written)
}

func (l *project) write(out *plan.Project, columns map[columnID]bool) *draft {
	d := &draft{
		project: l, out: out, columns: columns, names: map[*table]string{}, declaredEnums: map[*enum]*declaredEnum{},
		types: carry.Types{Project: out}, streamed: map[streamedID]string{},
		editions: map[string][]string{}, written: map[columnID]bool{}, read: map[*title]bool{},
	}
	for _, target := range l.Targets {
		out.AddTarget(target.Name)
	}
	for _, t := range l.tables {
		d.names[t] = out.TableName(t.name())
	}
	d.declareEnums()
	for _, t := range l.tables {
		if err := d.addTable(t); err != nil {
			d.leaveTable(t, err)
		}
	}
	d.declareEditions()
	d.leaveMappers()
	if d.hasTimes {
		out.Doubt("", "",
			"Times are read as UTC. Luban takes the machine's zone unless it is given --timeZone, so set `timezone` to the one that the sheets mean.")
	}
	return d
}

var typeSigns = lazy.Regexp(`[^\pL\pN_-]+`)

// name is that of the file in which Luban writes the table.
func (t *table) name() string {
	return typeSigns().ReplaceAllString(cmp.Or(strings.TrimSpace(t.Output), strings.ToLower(fullName(t.Module, t.Name))), "_")
}

func (t *table) isSingle() bool {
	return slices.Contains([]string{"one", "single", "singleton"}, t.Mode)
}

// keys returns a table's key, and the other columns that are each unique.
func (t *table) keys() (key, others []string) {
	names := split(t.Index, ",+")
	switch fields := t.bean.allFields(); {
	case t.isSingle():
		return nil, nil
	case len(names) == 0 && t.Mode != "list" && len(fields) > 0:
		return []string{fields[0].Name}, nil
	case len(names) > 1 && strings.Contains(t.Index, ","):
		return names[:1], names[1:]
	}
	return names, nil
}

func (d *draft) leaveTable(t *table, cause error) {
	areas := lists.Map(t.sheets, func(s *sheet) plan.Area { return s.Area })
	if areas == nil {
		areas = []plan.Area{{File: t.file, Top: 1}}
	}
	for _, area := range areas {
		d.out.Leave(area, "The table {table} is not carried over: {reason}.", t.name(), cause)
	}
}

func (d *draft) leaveMappers() {
	mapped := map[string][]string{}
	for _, e := range lists.Filter(d.enumList, func(e *enum) bool { return e.Mappers != nil }) {
		mapped[e.file] = append(mapped[e.file], e.Name)
	}
	for _, b := range lists.Filter(d.beanList, func(b *bean) bool { return b.Mappers != nil }) {
		mapped[b.file] = append(mapped[b.file], b.Name)
	}
	for _, file := range slices.Sorted(maps.Keys(mapped)) {
		d.out.LeaveAs(plan.LostRule, plan.Area{File: file},
			"The mappers of {types:and} are not carried over: generated code has its own types.", mapped[file])
	}
}

func (d *draft) addTable(t *table) (err error) {
	switch {
	case t.sheets == nil:
		return message.Error("none of its rows are in a sheet that can be read")
	case t.bean == nil && isTrue(t.FromHeader):
		return message.Error("its sheet has no row marked ##type")
	case t.bean == nil:
		return message.Error("no definition has the type {type:quoted}", t.Value)
	}
	d.current, d.currentTitle = t, nil
	out := &plan.Table{Name: d.names[t]}
	leftBefore, doubtsBefore := len(d.out.LeftOut), len(d.out.Doubts)
	key, others := t.keys()
	d.targets, err = d.tableTargets(key)
	if err != nil {
		return err
	}
	shared, err := d.addColumns(t, out, slices.Concat(key, others))
	if err != nil {
		d.out.LeftOut, d.out.Doubts = d.out.LeftOut[:leftBefore], d.out.Doubts[:doubtsBefore]
		return err
	}
	for _, column := range out.Columns {
		d.written[columnID{t, column.Name}] = true
	}
	// An index must be in every target. The other columns are still unique.
	indexes := lists.Filter(others, func(name string) bool { return slices.Contains(shared, name) })
	d.addSources(t, out)
	out.Settings.Add(t.isSingle(), "layout", "record")
	out.Settings.Add(key != nil, "key", plan.OneOrMore(key))
	out.Settings.Add(len(indexes) > 0, "index", plan.Sequence(indexes))
	out.Settings.Add(len(d.targets) < len(d.out.Targets) && len(d.targets) > 0, "only", plan.Sequence(d.targets))
	out.Settings.Add(t.Comment != "", "doc", plan.Quote(t.Comment))
	out.Settings.Add(d.hasUnread(t), "extraColumns", "ignore")
	if !t.isSingle() {
		d.addTags(t, out)
	}
	d.out.Tables = append(d.out.Tables, out)
	return nil
}

// hasUnread reports whether the sheets have names that no column reads. Luban passes over them, and init lists their cells.
func (d *draft) hasUnread(t *table) bool {
	return t.sheets[0].root.someTitle(func(sub *title) bool { return !d.read[sub] })
}

// addColumns returns the names of the columns that all the table's targets get.
func (d *draft) addColumns(t *table, out *plan.Table, keys []string) (shared []string, err error) {
	root, fields := t.sheets[0].root, t.bean.allFields()
	for _, name := range keys {
		if !slices.ContainsFunc(fields, func(field member) bool { return field.Name == name }) {
			return nil, message.Error("its index {field} is no field", name)
		}
	}
	_, others := t.keys()
	d.within = []*bean{t.bean}
	for _, field := range fields {
		isKey := slices.Contains(keys, field.Name)
		d.currentTitle = root.sub(field.Name, field.Alias)
		v, targets, err := d.column(field, isKey)
		switch {
		case err != nil && isKey:
			return nil, message.Error("its key {field} cannot be, since {reason}", field.Name, err)
		case err != nil:
			d.leaveColumn(field.Name, d.currentTitle, err)
			continue
		case len(targets) == len(d.targets):
			shared = append(shared, field.Name)
		}
		v.settings.Add(slices.Contains(others, field.Name), "unique", "true")
		v.settings = append(v.settings, d.only(targets)...)
		out.Columns = append(out.Columns, plan.Entry{Name: field.Name, Value: plan.Column(v.name, v.settings)})
	}
	if t.bean.children != nil {
		if err := d.addCases(t, out); err != nil {
			return nil, err
		}
	}
	if len(out.Columns) == 0 {
		return nil, message.Error("none of its columns can be")
	}
	return shared, nil
}

func (d *draft) column(field member, isKey bool) (v value, targets []string, err error) {
	v, err = d.field(field, d.currentTitle, place{isColumn: true, isKey: isKey})
	if err != nil {
		return v, nil, err
	}
	targets, err = d.columnTargets(field, d.fieldsWithin(field))
	return v, targets, err
}

func (d *draft) leaveColumn(name string, at *title, cause error) {
	areas := []plan.Area{d.current.sheets[0].area(1, 1, 1, 1)}
	if at != nil {
		areas = lists.Map(at.everywhere(), (*title).area)
		d.read[at] = false
	}
	for _, area := range areas {
		d.out.Leave(area, "The column {column} of {table} is not carried over: {reason}.", name, d.names[d.current], cause)
	}
}

// leaveRule lists something that a column loses though its cells are read.
func (d *draft) leaveRule(reason message.Template, args ...any) {
	d.out.LeaveAs(plan.LostRule, d.headerArea(), reason, args...)
}

// headerArea returns the cell that names the current column, or else the table's first.
func (d *draft) headerArea() plan.Area {
	s, col := d.current.sheets[0], 1
	if d.currentTitle != nil {
		s, col = d.currentTitle.sheet, d.currentTitle.left
	}
	return s.area(s.nameRows[0].Number(), col, s.nameRows[0].Number(), col)
}

// addCases carries over a table whose rows are of several beans. What they share is in columns, and the rest in a union.
func (d *draft) addCases(t *table, out *plan.Table) error {
	root := t.sheets[0].root
	d.currentTitle = root.sub("$type", "__type__")
	if d.currentTitle == nil {
		return message.Error("its rows are of several beans, and no column `$type` says which")
	}
	d.within = nil
	cases, err := d.cases(t.bean, root, place{}, len(t.bean.allFields()))
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for _, column := range out.Columns {
		taken[strings.ToLower(column.Name)] = true
	}
	name := plan.UniqueName("details", taken)
	var own []member
	for _, b := range t.bean.cases() {
		own = append(own, b.allFields()[len(t.bean.allFields()):]...)
	}
	targets, err := d.columnTargets(member{Name: name}, append(own, d.fieldsWithin(own...)...))
	if err != nil {
		return err
	}
	settings := append(plan.Map{"from: " + plan.Quote(header.FieldMark), "format: luban", "to: " + cases}, d.only(targets)...)
	out.Columns = append(out.Columns, plan.Entry{Name: name, Value: plan.Column("union", settings)})
	d.out.Doubt(out.Name, name,
		"The rows are of several beans. Each one's name and its own fields are in the union {column}, which you may want to rename.",
		name)
	return nil
}
