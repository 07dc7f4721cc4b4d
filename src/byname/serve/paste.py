"""What the paste page asks before it links: where a pasted discussion's comments begin."""

from fastapi import APIRouter

from byname.read.pasted import split_pasted
from byname.read.values import encodable
from byname.serve.models import Strict

router = APIRouter()


class PastedText(Strict):
    """The page's two fields."""

    article: str = ""
    comments: str = ""


@router.post("/split", include_in_schema=False)
def split(pasted: PastedText) -> list[dict[str, str | None]]:
    """Returns the `author` and `text` of the article and of each comment. Nothing is stored."""
    posts = split_pasted(encodable(pasted.article), encodable(pasted.comments))
    return [post._asdict() for post in posts]
