// Keeping the reader's place while the page's data is replaced.
// Posts and mentions are numbered anew then, so a place goes by thread, post and offset.

import { frame } from "../../report/web/app.js";
import { data, entityAt, mentionsIn, threadOf } from "../../report/web/data.js";
import { quotesPanel, shownQuotes, showQuotes } from "../../report/web/quotes.js";

const SETTLING_MILLISECONDS = 1500; // in which texts arrive and move the posts

const postMark = (post) => [threadOf(post).id, post - threadOf(post).first];

function markedPost([id, offset]) {
  const thread = data.threadById.get(id);
  return thread && thread.first + offset < thread.stop ? thread.first + offset : undefined;
}

/** Notes what is in view. The function that it returns brings that back after a reload. */
export function notePlace() {
  const backInMain = noteScroll(frame.main, document.scrollingElement);
  if (!quotesPanel.open) return backInMain;
  const list = quotesPanel.querySelector(".scroll");
  const [reopen, backInQuotes] = [noteQuotes(), noteScroll(list, list)];
  return () => {
    backInMain();
    reopen();
    backInQuotes();
  };
}

/** The panel comes back with those of its mentions that still have their entity. */
function noteQuotes() {
  const { title, mentions, posts, byAuthor } = shownQuotes;
  const postMarks = posts?.map(postMark);
  const mentionMarks = Array.from(mentions, (mention) => ({
    post: postMark(data.mentions.post[mention]),
    start: data.mentions.start[mention],
    id: entityAt(mention).id,
  }));
  const again = ({ post, start, id }) =>
    (markedPost(post) === undefined ? [] : mentionsIn(markedPost(post))).filter(
      (mention) => data.mentions.start[mention] === start && entityAt(mention).id === id,
    );
  return () =>
    showQuotes(title, {
      mentions: mentionMarks.flatMap(again),
      posts: postMarks?.map(markedPost).filter((post) => post !== undefined),
      byAuthor,
    });
}

function noteScroll(area, scroller) {
  const [offset, topOf] = [scroller.scrollTop, (element) => element.getBoundingClientRect().top];
  const pagers = () => [...area.querySelectorAll("button.more")];
  const rowsOf = (more) => more.previousElementSibling?.querySelectorAll("article, tr").length;
  const lengths = pagers().map(rowsOf);
  const inView = [...area.querySelectorAll("[data-post]")]
    .filter((element) => offset > 0 && topOf(element) > 0 && topOf(element) < innerHeight)
    .map((element) => ({ mark: postMark(Number(element.dataset.post)), top: topOf(element) }));

  function scrollBack() {
    for (const { mark, top } of inView) {
      const element = area.querySelector(`[data-post="${markedPost(mark)}"]`);
      if (element) return (scroller.scrollTop += topOf(element) - top);
    }
    scroller.scrollTop = offset;
  }

  return () => {
    pagers().forEach((more, at) => {
      while (!more.hidden && rowsOf(more) < lengths[at]) more.click();
    });
    scrollBack();
    const watcher = new MutationObserver(scrollBack);
    watcher.observe(area, { childList: true, subtree: true });
    const stop = () => watcher.disconnect();
    for (const event of ["wheel", "pointerdown", "keydown", "hashchange"])
      addEventListener(event, stop, { once: true, capture: true });
    setTimeout(stop, SETTLING_MILLISECONDS);
  };
}
