"""Keeps the import paths and calls of earlier releases working. New code imports none of it."""
