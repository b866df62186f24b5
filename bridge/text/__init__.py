"""Words as people type them: folding names, reading TOML, and the error for a mistake in either."""
