"""This computer: settings, finding logs, modules and profiles, the watcher, and the one safe writer."""
