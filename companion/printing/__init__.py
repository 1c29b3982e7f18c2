"""The print shop: plain data in; PDF, PNG or SVG bytes out."""
