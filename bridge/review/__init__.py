"""The one pipeline, from logs to verdicts. It opens no file."""
