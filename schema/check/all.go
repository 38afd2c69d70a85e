package check

// All lists the checks.
func All() []*Check {
	return []*Check{
		keys,
		constraints,
		rowSchemas,
		asserts,
		refs,
		paths,
		used,
		pools,
		ladders,
		banded,
		chains,
		pities,
		claims,
		obtainable,
	}
}
