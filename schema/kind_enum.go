package schema

type enumLookup struct{}
