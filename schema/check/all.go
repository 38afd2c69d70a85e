package check

// All lists the checks.
func All() []*Check {
	return []*Check{
		keys,
		refs,
		paths,
		used,
	}
}
