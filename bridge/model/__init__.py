"""The domain model that all games share. It knows no ids, no pixels and no files."""
