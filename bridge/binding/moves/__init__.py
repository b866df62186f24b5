"""From a change on the table to VASSAL's commands."""
