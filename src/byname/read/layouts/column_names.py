"""The usual names of a table's columns in English, Dutch and Italian, as `column_key` gives them.

Each list has the better names first. A name of two words counts in either order.
"""

import re
from functools import lru_cache
from itertools import product

from byname.read.formats.table import column_key


def _words(names: str) -> list[str]:
    return names.split()


def _pairs(firsts: list[str], seconds: list[str]) -> list[str]:
    return [name for b, a in product(seconds, firsts) for name in (a + b, b + a)]


_COMMENT = _words("comment reactie commento commentaar reply risposta review recensione tweet")
_MESSAGE = _words("message msg bericht messaggio")
_ARTICLE = _words(
    "article artikel articolo video story submission thread discussion discussie discussione "
    "conversation conversazione draad news nieuws notizia topic document doc"
)
_PAGE = _words("page pagina")
_POST = _words("post")  # the article on Facebook, the comment on a forum
_PERSON = _words("author auteur autore commenter reageerder user gebruiker utente")
_SENDER = _words("from owner sender creator poster account profile member reviewer")
_HANDLE = _words("username screenname handle acct login uniqueid displayname nickname fullname")
_ID = _words("id key nr number nummer numero no")
_ADDRESS = _words("url link slug permalink")
_TEXT = _words("text tekst testo body content inhoud contenuto corpo")
_TITLE = _words("title titel titolo headline kop")
_NAME = _words("name naam nome")
_TIME = _words(
    "createdutc dategmt createdat createdtime createtime createdate createddate creationdate "
    "publishedat postedat timestamp datetime datumtijd datumentijd dataora dataeora created "
    "published posted postedon publishdate publisheddate publicationdate pubdate uploadtime "
    "uploaddate geplaatst geplaatstop gepubliceerd aangemaakt publicatiedatum pubblicato "
    "pubblicatoil datapubblicazione datacreazione date datum data tijdstip time tijd ora orario "
    "createtimeiso timeparsed unixtimestamp postedtime posteddate publishedtime createdon "
    "datecreated dateposted datepublished creationtime commentat commentedat writtenat sentat"
)

# Columns that say whose text they hold, and those that may hold the article's.
SURE_TEXT = [*_pairs(_COMMENT + _MESSAGE, _TEXT + _MESSAGE), "textoriginal", "textdisplay"]
COMMENT_TEXT = [*_COMMENT, *_MESSAGE, *_words("comments reacties commenti opmerking")]
ANY_TEXT = [*_TEXT, "fulltext", "rawcontent", "selftext", *_pairs(_POST, _TEXT + _MESSAGE)]
TIME_OF_DAY = _words("time tijd tijdstip ora orario hour uur")
# These may instead be finer than an article (a link to the comment) or coarser (a section).
SECTION = _words("topic argomento")
LOOSE_THREAD = [*_ADDRESS, "pageid", *SECTION, *_words("facebookurl inputurl sourceurl")]
ARTICLE_OR_ITS_ID = _words("article artikel articolo story post")
POST_ID = [*_pairs(_POST, _ID), *_POST]
COMMENT_ID = [*_pairs(_COMMENT + _MESSAGE, _ID), "cid"]

NAMES = {
    "text": [*SURE_TEXT, *COMMENT_TEXT, *ANY_TEXT],
    "id": [*COMMENT_ID, "id", "idstr", "uuid"],
    "thread": [
        *_pairs(_ARTICLE, _ID), "linkid", *_pairs(_POST, _ID), "commentpostid",
        *(name for name in _ARTICLE if name not in LOOSE_THREAD), *_POST,
        *_pairs(_ARTICLE + _POST + _PAGE, _ADDRESS), *LOOSE_THREAD,
    ],
    "title": [
        *_pairs(_ARTICLE + _POST + _PAGE, _TITLE), *_TITLE, "linktitle", *_pairs(_ARTICLE, _NAME),
        *_words("subject onderwerp oggetto"),
    ],
    "article": [*_pairs(_ARTICLE, _TEXT), "videodescription"],
    "parent": [
        *_pairs(_words("parent replyto inreplyto ouder genitore padre"), _ID + COMMENT_ID),
        *_pairs(["parent"], _COMMENT + POST_ID),
        *_words(
            "parent parents replyto inreplyto inreplytostatusid ouder reactieop antwoordop "
            "genitore padre rispostaa inrispostaa isreplyto isreplytoid repliestoid "
            "inreplytotweetid replytocid"
        ),
    ],
    "author": [
        *_pairs(_COMMENT, _PERSON), *_PERSON[:5], *_pairs(_PERSON, _NAME),
        *_words("gebruikersnaam authordisplayname authorusername userusername screenname"),
        *_words("userscreenname nickname"), *_PERSON[5:],
        *_pairs(_PERSON + _SENDER, _HANDLE), *_pairs(_SENDER, _NAME), *_pairs(_PERSON, _ID),
        *_words("afzender schrijver mittente"), *_NAME, *_SENDER, *_HANDLE,
        *_words("by postedby createdby userdisplayname"),
    ],
    "time": [*_pairs(_COMMENT + _MESSAGE, _TIME), *_TIME, *_pairs(_POST, _TIME)],
    "article_author": _pairs(_ARTICLE, _PERSON[:3]),
    "article_time": _pairs(_ARTICLE, _TIME),
    "role": _words("role rol ruolo type tipo soort kind posttype"),
}  # fmt: skip
KNOWN = frozenset(name for names in NAMES.values() for name in names).union(TIME_OF_DAY)

# Lists in nested JSON: an article's comments, and a comment's replies.
COMMENT_LISTS = frozenset(_words("comments reacties commenti commentlist latestcomments reviews"))
REPLY_LISTS = frozenset(_words("replies children answers antwoorden risposte subcomments"))
# What a column's name hints at, if it is none of the usual ones.
HINTS = {
    "author": re.compile(r"author|auteur|autore|user|gebruiker|utente|commenter|sender|nick"),
    "time": re.compile(r"date|datum|time|tijd|created|posted|publish|^data|when"),
    "parent": re.compile(r"parent|repl(?:y|ies|ied)to|respon[sd]e?to|antwoordop|rispostaa"),
    "text": re.compile(r"comment|reactie|repl(?:y|ies)|rispost|tekst|text|testo|message|body"),
}
LATER_TIME = re.compile(
    r"updat|edit|modif|retriev|scrap|collect|crawl|fetch|query|export|download|delet|last|judg"
    r"|user|author|account|join|video|article|artikel|articolo"
)
COMMENT_COUNT = _words("numcomments commentcount commentscount ncomments aantalreacties")

_CONTAINERS = re.compile(
    r"^(?:(?:snippet|topLevelComment|data|node|record|attributes|fields|_source|comment)[./])+"
    r"|[./](?:rendered|\$date)$"
)
_OF_COMMENT = re.compile(r"^(?:commento|comment|reactie|tweet|review|message)(?!tit|head|kop)")


@lru_cache(4096)
def usual_key(name: str) -> str:
    """Returns a column's key, as the usual name that it holds if any: `comment_author_name`."""
    own, inner = column_key(name), column_key(_CONTAINERS.sub("", name))
    return next((key for key in (own, inner, _OF_COMMENT.sub("", inner)) if key in KNOWN), own)


@lru_cache(4096)
def names_author(name: str) -> bool:
    """Returns whether a column has a usual name for the author, as `user.id` has."""
    return (key := usual_key(name)) in NAMES["author"] and bool(HINTS["author"].search(key))
