"""Reads the text in a picture, with RapidOCR's models."""

from pace.screen.ocr.languages import Languages, language_notice, resolve_languages
from pace.screen.ocr.line import Line
from pace.screen.ocr.reader import Ocr

__all__ = ["Languages", "Line", "Ocr", "language_notice", "resolve_languages"]
