package check

// All lists the checks.
func All() []*Check {
	return []*Check{
		keys,
		constraints,
		rowSchemas,
		refs,
		paths,
		used,
		pools,
		ladders,
		banded,
		chains,
		pities,
		claims,
	}
}
