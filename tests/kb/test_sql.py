from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.errors import BynameError
from byname.kb.dump.sql import read_rows, unquoted

PROPS = """-- Host: db  Database: nlwiki
CREATE TABLE `page_props` (
  `pp_propname` varbinary(60) NOT NULL DEFAULT '',
  `pp_sortkey` float DEFAULT NULL,
  `pp_page` int(10) unsigned NOT NULL,
  `pp_value` blob NOT NULL,
  PRIMARY KEY (`pp_page`,`pp_propname`)
) ENGINE=InnoDB;
/*!40000 ALTER TABLE `page_props` DISABLE KEYS */;
INSERT INTO `page_props` VALUES ('title',NULL,1,'a),(\\'b'),('wikibase_item',-1.5,1,'Q7');
INSERT INTO `page_props` VALUES
('disambiguation',NULL,2,''),
('wikibase_item',NULL,99,'Q8');
/*!40000 ALTER TABLE `page_props` ENABLE KEYS */;
"""
LANGLINKS = """CREATE TABLE `langlinks` (`ll_from` int, `ll_lang` varbinary(35), `ll_title` blob);
INSERT INTO `langlinks` (`ll_lang`, `ll_title`, `ll_from`) VALUES ('en','Owl\\'s nest',1),('it','Gufo',1),('en','Bird#Mice',3);
"""  # noqa: E501


@pytest.fixture
def dump(dump_of):
    return dump_of({"Uil": "", "Wol": "* [[Uil]]", "Muis": ""}, "nl")


def test_columns_are_found_by_name(build, dump):
    base = build(PROPS, dump, LANGLINKS)
    owl, mouse = base.page("Uil"), base.page("Muis")
    assert (owl.qid, base.translations(owl)) == ("Q7", {"en": "Owl's nest", "it": "Gufo"})
    assert (mouse.qid, base.translations(mouse)) == (None, {})
    assert [(m.page.title, m.source) for m in base.lookup("Wol")] == [("Uil", "disambiguation")]


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        (PROPS[: PROPS.index("Q7")], "truncated or corrupt"),
        (PROPS[: PROPS.index("('wikibase_item',NULL")], "truncated or corrupt"),
        (PROPS[: PROPS.rindex("INSERT")], "truncated or corrupt"),
        (PROPS.replace("1,'Q7'", "x,'Q7'"), "no page id"),
        (PROPS.replace("`pp_value` blob", "`pp_text` blob"), "needs one column pp_value"),
        (PROPS.replace("nlwiki", "itwiki"), "is from itwiki, but the pages are from nlwiki"),
    ],
)
def test_bad_tables_are_refused(sql, message, build, dump):
    with pytest.raises(BynameError, match=message):
        build(dump, sql)


def test_another_table_is_skipped(build, dump):
    assert build(dump, PROPS.replace("page_props", "pagelinks")).page("Uil").qid is None


def rows(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzz.sql"
    path.write_bytes(
        f"CREATE TABLE `t` (`a` int, `b` blob);\nINSERT INTO `t` VALUES {text}".encode()
    )
    return list(read_rows(path, ["a", "b"], lambda _: None))


@given(st.lists(st.text("a\\'\n(),; é\u2028"), min_size=1))
def test_any_text_comes_back(tmp_path_factory, texts):
    escapes = str.maketrans({"\\": "\\\\", "'": "\\'", "\n": "\\n"})
    values = ",".join(f"(1,'{text.translate(escapes)}')" for text in texts)
    assert [unquoted(b) for _, b in rows(tmp_path_factory, f"{values};\n")] == texts


@given(st.lists(st.sampled_from([*"(),;'\\\n 1a", "(1,'a')", "INSERT INTO `t` VALUES "])))
def test_any_rubbish_gives_rows_or_a_clear_error(tmp_path_factory, pieces):
    with suppress(BynameError):
        assert all(len(row) == 2 for row in rows(tmp_path_factory, "".join(pieces)))
