package projectfile

func (l *loader) readConstraints(*member) {}

func (l *loader) readRowRules(*owner) {}
