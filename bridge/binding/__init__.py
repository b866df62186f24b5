"""Between positions and tables. Only this package knows a module's habits."""
