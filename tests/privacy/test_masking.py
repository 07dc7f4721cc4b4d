"""Which words are masked. In an example, ⟦these⟧ must be, and nothing else may."""

import re
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from byname.privacy.commenters import Commenter, Commenters
from byname.privacy.figures import Figures
from byname.privacy.masking import MASK, Masked, masked_posts
from byname.privacy.references import Knowledge, Message, References
from byname.read.quotes import joined
from byname.store import posts
from tests.store.samples import Capitals, comment, project_of, thread

ARTICLE = "so Wanda Pelk and Boris Johnson open a bridge"

# The author of a comment, and what someone else writes further down the thread.
IN_THE_THREAD = [
    ("Nadia Fenwick", "⟦Nadia⟧, no. ask Ms ⟦Fenwick⟧, or ⟦nadia fenwick⟧, as ⟦NADIA⟧'s post says"),
    ("Nadia Fenwick", "i think ⟦nadia⟧ forgets ⟦Nadias⟧ own post. #⟦NadiaFenwick⟧"),
    ("Nadia Fenwick", "as ⟦Nadia Fenwik⟧ says"),
    ("Nadia Fenwick", "i saw Nadia Comaneci win, and Nadia was young"),
    ("Joost van Brakel", "says Mr ⟦van Brakel⟧, who has a van"),
    ("Rich Mole", "⟦@Rich Mole⟧ the rich dig like a mole. i think ⟦Mole⟧ knows"),
    ("Will Harker", "Will you go? ⟦Will⟧, you will not"),
    ("May Osei", "it opens in May. thanks ⟦May⟧!"),
    ("Hope", "Hope is all we have, i hope. ⟦Hope⟧ is right"),
    ("José Ñu", "hola ⟦Jose⟧, y ⟦jose ñu⟧"),
    ("tulip_82", "as ⟦Tulip_82⟧’s post says, not tulip_820, a tulip is red"),
    ("@marcovbx", "i agree with ⟦marcovbx⟧, not marcovbxy"),
    ("imogen_k77", "thanks ⟦Imogen⟧"),
    ("tulip", "⟦@ Tulip⟧ yes, a tulip is red, and ⟦tulip⟧ is right"),
    ("Common Sense", "so says ⟦Common Sense⟧. use common sense"),
    ("No Name", "No, it has no name"),
    ("Frank Osei", "let us be frank. thanks ⟦frank⟧"),
    ("just me", "⟦@just me⟧ is it just me"),
    ("1984", "⟦@1984⟧ it was 1984"),
    ("Иван Петров", "⟦@Иван Петров⟧ согласен с ⟦Иваном⟧ и с ⟦Петровым⟧, а не с Игорем"),
    ("Μαρία Παππά", "ναι ⟦Μαρια⟧"),
    ("王伟", "谢谢⟦王伟⟧的评论，伟大"),
    ("李小龙儿", "⟦@李小龙儿⟧你好"),
    ("陈美玲", "同意⟦美玲⟧说的"),
    ("Nadia", "谢谢⟦Nadia⟧的评论"),
    ("محمد علي", "شكرا ⟦محمد⟧"),
    ("प्रिया शर्मा", "धन्यवाद ⟦प्रिया⟧।"),
    ("Nadia Fenwick", "see https://social.example/⟦nadia.fenwick.77⟧?tab=1, or ⟦nf.fenwick@a.org⟧"),
    ("Nadia Fenwick", "see https://⟦nadiafenwick⟧.blog.example/ or write to desk@a.org"),
    ("Nadia Fenwick", "see https://blog.example/@alice/nadia-goes-home and a menu/list"),
    ("nobody", "see ⟦u/other-one⟧, ⟦@stranger9⟧ and ⟦@Orla Quenby⟧ too"),
    ("Nadia Fenwick", "see https://code.example/⟦nfenwick⟧/tools, as N. ⟦Fenwick⟧ asks"),
    ("Nadia Fenwick", "see https://jobs.example/in/⟦nadia-fenwick-1a2b3c⟧"),
    ("Tom Rains", "the trains are late"),
    ("nobody", "2 @ 5.00, @10pm, i was @home"),
    ("Keir", "@Keir Starmer, @realDonaldTrump, @elonmusk, @geertwilderspvv, @NASA, @WandaPelk"),
    ("Boris", "ask Boris, i mean Boris Johnson"),
    ("Wanda Pelk", "ask Wanda Pelk or Pelk"),
    ("Barack Obama", "so Barack Obama says, and Obama knows"),
    ("Trump Fan", "so Trump says. Trump, resign!"),
    ("Paris Resident", "i love Paris, and paris loves me"),
    ("Tessa Brabant", "the mayor Tessa Brabant is late. so Tessa Brabant should go"),
]
# The same, in a reply to that comment.
IN_A_REPLY = [
    ("Boris", "thanks ⟦Boris⟧, but Boris Johnson lied"),
    ("Barack Obama", "⟦Barack Obama⟧, which street?"),
    ("Sanne van Dijk", "but Mr ⟦van Dijk⟧ has never been there"),
    ("tulip_82", "thanks ⟦tulip⟧! a tulip for you"),
    ("Bill Turner", "⟦bill⟧, you should read the bill"),
    ("Never Trump", "so Trump is fine"),
]
# The same, in another thread.
ELSEWHERE = [
    ("Nadia Fenwick", "as ⟦Nadia Fenwick⟧ wrote"),
    ("Nadia Fenwick", "my aunt Nadia lives in Fenwick"),
    ("tulip_82", "where is ⟦TULIP_82⟧?"),
    ("Barack Obama", "ask @BarackObama or barack obama"),
]


class Blind(Capitals):
    def find(self, texts):
        return [[] if text != ARTICLE else Capitals().find([text])[0] for text in texts]


def shown(project):
    with project.database.reading() as db:
        masks = dict(masked_posts(db))
        return {text: masks[key].text if key in masks else text for key, text in posts.texts(db)}


def plain(example):
    return re.sub("[⟦⟧]", "", example)


def check(tmp_path, example, *threads, **options):
    project = project_of(tmp_path / "p.byname", *threads, **options)
    assert shown(project)[plain(example)] == re.sub("⟦.*?⟧", MASK, example)


@pytest.mark.parametrize(("author", "example"), IN_THE_THREAD)
def test_in_the_thread(tmp_path, author, example):
    talk = comment(1, "hm", author), comment(2, "so", parent="c1"), comment(3, plain(example))
    check(tmp_path, example, thread("t", ARTICLE, *talk), recognizer=Names())


class Names(Capitals):
    """Knows some words that open a sentence, and are no names there."""

    def find(self, texts):
        others = re.compile(r"\b(Will you|Hope is all|Ms|Mr|in May)\b")
        return super().find([others.sub(lambda match: match[0].lower(), t) for t in texts])


@pytest.mark.parametrize(("author", "example"), [*IN_THE_THREAD[:2], *IN_THE_THREAD[4:18]])
def test_it_does_not_rest_on_the_recogniser(tmp_path, author, example):
    talk = comment(1, "hm", author), comment(2, plain(example))
    check(tmp_path, example, thread("t", ARTICLE, *talk), recognizer=Blind())


@pytest.mark.parametrize(("author", "example"), IN_A_REPLY)
def test_in_a_reply(tmp_path, author, example):
    talk = comment(1, "hm", author), comment(2, plain(example), parent="c1")
    check(tmp_path, example, thread("t", ARTICLE, *talk), recognizer=Names())


@pytest.mark.parametrize(("author", "example"), ELSEWHERE)
def test_in_another_thread(tmp_path, author, example):
    theirs = thread("a", "a zoo", comment(1, "hm", author))
    check(tmp_path, example, theirs, thread("b", ARTICLE, plain(example)))


@pytest.mark.parametrize(
    ("lang", "author", "example"),
    [
        ("en", "Priya Natarajan", "a fine plan.\n\nkind regards,\n⟦Priya⟧"),
        ("en", "Dunstan", "a waste. ⟦Dunstan Moorhouse⟧, retired"),
        ("en", "tulip_82", "a fine plan. regards,\n⟦Margery Quenby⟧"),
        ("en", "tulip_82", "a fine plan. -- ⟦Margery⟧"),
        ("en", "tulip_82", "a fine plan by my aunt, Margery"),
        ("en", "Rose Ackland", "a rose is a rose\n- ⟦Rose⟧"),
        ("nl", "Jan de Boer", "de boer ploegt op 3 jan. groeten, ⟦Jan⟧"),
        ("it", "Rosa Bianchi", "i fiori bianchi e una rosa. saluti, ⟦Rosa⟧"),
    ],
)
def test_a_signature(tmp_path, lang, author, example):
    check(tmp_path, example, thread("t", "", comment(1, plain(example), author), lang=lang))


def test_a_much_discussed_person_is_not_lost_to_a_commenter_with_the_same_first_name(tmp_path):
    talk = ["by Dunstan Quill"] * 20 + [
        comment(30, "hm", "Dunstan Quell"),
        comment(31, "hi Dunstan"),
    ]
    project = project_of(tmp_path / "p.byname", thread("t", "", *talk), method="default")
    assert MASK not in str(shown(project))


def test_an_entity_that_the_user_listed_is_public(tmp_path):
    (own := tmp_path / "own.csv").write_text("title,type\nOrla Venn,PER\n")
    talk = comment(1, "hm", "Orla Venn"), comment(2, text := "we elected Orla Venn last year")
    check(tmp_path, text, thread("t", "", *talk), kb=[own], method="default")


pieces = st.sampled_from([*"@ _./\n,王ß1é\u0301ﬁ", "u/", "www.", "Ann", "van", "Mr ", "a@b.org"])
texts = st.lists(pieces, max_size=12).map("".join)


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_any_authors_and_texts_give_places_inside_the_texts(comments):
    talk = [
        Message(text + author, Commenter(author), max(0, at - 1), ())
        for at, (author, text) in zip(count(1), comments)
    ]
    everyone = Commenters(post.author for post in talk)
    known = Knowledge(everyone, Figures({}, ()), {}, *[frozenset()] * 3)
    talk.insert(0, Message("", None, 0, ()))
    for at, places in References(talk, "en", known).places().items():
        assert all(0 <= start < end <= len(talk[at].text) for start, end in places)


spans = st.tuples(st.integers(0, 25), st.integers(1, 5)).map(lambda s: (s[0], s[0] + s[1]))


@given(st.lists(spans, max_size=4), spans)
def test_a_span_keeps_its_letters_that_are_not_masked(places, span):
    text, places = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123", joined(places)
    masked = Masked(text, places)
    kept = [text[at] for at in range(*span) if not any(a <= at < b for a, b in places)]
    assert masked.text[slice(*masked.moved(*span))].replace(MASK, "") == "".join(kept)
    assert masked.touches(*span) == (len(kept) < span[1] - span[0])
