// Keeping the reader's place while the page's data is replaced.
// Mentions are numbered anew then, so they go by thread, post and offset.

import { frame } from "../../report/web/app.js";
import { data, entityAt, mentionsIn } from "../../report/web/data.js";
import { markedPost, notePosition, postMark } from "../../report/web/position.js";
import { quotesPanel, shownQuotes, showQuotes } from "../../report/web/quotes.js";

/** Notes what is in view. The function that it returns brings that back after a reload. */
export function notePlace() {
  const backInMain = notePosition(frame.main, document.scrollingElement);
  if (!quotesPanel.open) return backInMain;
  const list = quotesPanel.querySelector(".scroll");
  const [reopen, backInQuotes] = [noteQuotes(), notePosition(list, list)];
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
