"""Chapters as Jupyter notebooks."""
