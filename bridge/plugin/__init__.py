"""The referee inside VASSAL. The shell in `java/` passes on what happens, and draws and does what we answer."""
