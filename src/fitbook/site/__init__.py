"""The MkDocs adapter and its commands."""
