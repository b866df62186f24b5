"""The game in a browser: the report, the live page and the profile editor. See docs/page.md."""
