"""A checked chapter to HTML. Knows no MkDocs."""
