from collections import Counter

from mathaudit.io.tables import table_named
from mathaudit.workflow.parts import TABLES_OF


def test_no_two_tables_share_a_title():
    titles = Counter(table_named(name).title.casefold() for names in TABLES_OF.values() for name in names)
    assert titles and not [title for title, count in titles.items() if count > 1]
