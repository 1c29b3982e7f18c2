"""The print page and its PDFs."""

from flask import Blueprint

blueprint = Blueprint("print_shop", __name__)
