"""Spreadsheets: from bytes to cells, from cells to columns, and from columns to games."""

__all__ = ()
