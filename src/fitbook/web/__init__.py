"""The scripts and styles that the reader's browser gets."""
