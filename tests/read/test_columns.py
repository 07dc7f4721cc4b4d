import pytest

from byname.errors import BynameError
from byname.read import complete, merge


def texts(threads):
    return {thread.id: [post.text for post in thread.posts] for thread in threads}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("text\na\nb", {"comments": ["", "a", "b"]}),
        ("title,text\nT,a\nU,b", {"T": ["T", "a"], "U": ["U", "b"]}),
        ("url,title,text\n/t,T,a\n/t,T,b", {"/t": ["T", "a", "b"]}),
        ("url,title,text\n/t#1,T,a\n/t#2,T,b", {"T": ["T", "a", "b"]}),
        ("topic,title,text\nsport,T,a\nsport,U,b", {"T": ["T", "a"], "U": ["U", "b"]}),
        ("thread,title,text\n1,T - News,a\n1,T,b\n1,T,c", {"1": ["T", "a", "b", "c"]}),
        ("article,text\n7,a\n7,b", {"7": ["", "a", "b"]}),
        ("thread,title,article,text\n7,T,The body,a\n7,,,b", {"7": ["T\n\nThe body", "a", "b"]}),
        ("title,body,comment\nT,Body,a\nT,Body,b", {"T": ["T\n\nBody", "a", "b"]}),
        ("post_id,text,comments\n9,a,12\n9,b,0", {"9": ["", "a", "b"]}),
        ("thread,role,text\n1,comment,a\n1,article,T", {"1": ["T", "a"]}),
        ("thread,type,text\n1,post,a\n2,post,b", {"1": ["", "a"], "2": ["", "b"]}),
        ("thread,id,parent,text\n1,1,,T\n1,2,1,a", {"1": ["T", "a"]}),
        ("thread,id,parent,text\n1,1,,a\n1,2,1,b\n1,3,,c", {"1": ["", "a", "b", "c"]}),
    ],
)
def test_columns_are_told_by_name_and_content(files, content, expected):
    assert texts(files.read(content)) == expected


@pytest.mark.parametrize(
    "content",
    [
        "url,post_id,parent_id,text\n/t,a,0,x\n/t,b,a,y",
        "url,row_id,gen_id,parents,text\n/t,1,a,,x\n/t,2,b,a,y",
        "link_id,id,parent_id,body\nt3_z,a,t3_z,x\nt3_z,b,t1_a,y",
    ],
)
def test_replies_find_their_parents(files, content):
    [thread] = files.read(content)
    assert [(post.id, post.parent) for post in thread.posts[1:]] == [("a", "root"), ("b", "a")]
    assert "missing" not in files.said


def test_options_override_the_choice(files):
    content = "id,text,Mijn Mening\n1,no,a\n1,no,b"
    given = {"text": "mijn mening", "thread": "id", "article": "none"}
    assert texts(files.read(content, columns=given)) == {"1": ["", "a", "b"]}
    assert "no column 'when' (--time-column)" in files.refusal(content, columns={"time": "when"})


ARTICLES = "id,url,title,text,date\n1,/t,T,Body,2024-03-01\n2,/u,U,Quiet,2024-03-02\n"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("column", "t", "u"), [("article_id", "1", "2"), ("url", "/t", "/u")])
def test_articles_and_comments_in_two_files(files, order, column, t, u):
    paths = [files.write(ARTICLES, "a.csv"), files.write(f"id,{column},text\n1,{t},a", "b.csv")]
    assert texts(files.read_all(paths[::order])) == {t: ["T\n\nBody", "a"], u: ["U\n\nQuiet"]}


def test_options_for_the_comments_leave_the_articles_whole(files):
    paths = [files.write(ARTICLES, "a.csv"), files.write("id,ref,mening\n1,1,a\n1,1,b", "b.csv")]
    threads = files.read_all(paths, columns={"text": "mening", "thread": "ref", "id": "none"})
    assert texts(threads) == {"1": ["T\n\nBody", "a", "b"], "2": ["U\n\nQuiet"]}


def test_articles_alone_are_told_by_the_file_name_or_the_option(files):
    expected = {"1": ["T\n\nBody"], "2": ["U\n\nQuiet"]}
    assert texts(files.read(ARTICLES, "artikelen.csv")) == expected
    assert texts(files.read_all([], articles=[files.write(ARTICLES)])) == expected
    assert texts(files.read(ARTICLES, "comments_on_articles.csv"))["/t"] == ["T", "Body"]


def test_a_short_second_export_is_not_taken_for_articles(files):
    header = "thread,title,text\n"
    paths = [files.write(header + "1,T,a\n1,T,b", "a.csv"), files.write(header + "1,T,c", "b.csv")]
    assert texts(files.read_all(paths)) == {"1": ["T", "a", "b", "c"]}


def test_made_ids_survive_overlap_order_and_renaming(files):
    header = "thread,author,text\n"
    week1 = files.write(header + "1,Anna,+1\n1,Anna,+1\n1,Bob,+1\n", "week1.csv")
    week2 = files.write(header + "1,Cas,New\n1,Bob,+1\n1,Anna,+1\n1,Anna,+1\n", "week2.csv")
    [first], [second], [both] = (files.read_all(p) for p in (week1, week2, [week1, week2]))
    assert len(first.posts) == 4
    assert set(first.posts) < set(second.posts) == set(both.posts)
    assert files.notes.left_out.total() == 3


@pytest.mark.parametrize(("time", "expected"), [("14:05:09", ["b"]), ("14:05", ["a", "b"])])
def test_only_an_exact_time_makes_a_changed_text_an_edit(files, time, expected):
    header, row = "thread,author,time,text\n", f"t,Anna,2024-03-28 {time},"
    paths = [files.write(header + row + text, f"{text}.csv") for text in "ab"]
    assert texts(files.read_all(paths))["t"][1:] == expected
    assert texts(files.read(f"{header}{row}a\n{row}b"))["t"][1:] == ["a", "b"]


def test_row_numbers_as_ids_do_not_overwrite_comments(files):
    paths = [
        files.write(f"thread,id,author,text\nt,1,{name},Hi {name}", f"{name}.csv") for name in "AB"
    ]
    with pytest.raises(BynameError, match=r"B\.csv: .*--id-column none"):
        files.read_all(paths)
    assert len(files.read_all(paths, columns={"id": "none"})[0].posts) == 3


def test_two_batches_merge_to_what_one_reading_gives(files):
    header = "thread,id,parent,text\n"
    replies = files.write(header + '1,b,a,So "Rutte will never win again"?', "b.csv")
    parents = files.write(header + "1,a,,I say Rutte will never win again", "a.csv")
    assert files.read_all(replies)[0].posts[1].parent == "root"
    assert "missing" in files.said
    [old], [new] = (files.read_all(path, partial=True) for path in (parents, replies))
    merged = complete(merge(old, new))
    assert [merged] == files.read_all([parents, replies])
    assert (merged.posts[2].parent, merged.posts[2].quotes) == ("a", ((3, 31),))
