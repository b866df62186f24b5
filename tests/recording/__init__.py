"""Builds the test modules and records their cases in a real VASSAL. See fixtures/modules/README.md."""
