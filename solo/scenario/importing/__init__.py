"""Other programs' dungeons, monsters and tables, as scenarios."""

from solo.scenario.importing.formats import import_file, import_text
from solo.scenario.importing.summary import Imported, Summary

__all__ = ["Imported", "Summary", "import_file", "import_text"]
