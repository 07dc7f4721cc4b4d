// How far a correction reaches: one mention, its spelling, or its entity.

import { data, entityAt, threadOf } from "../../report/web/data.js";
import { emptyNote, fill, h } from "../../report/web/dom.js";
import { folded, number } from "../../report/web/format.js";
import { ask } from "./client.js";
import { previewed } from "./examples.js";
import { choiceGroup } from "./keys.js";
import { OUT_OF_DATE, staleButton } from "./session.js";

const LATER = {
  thread: "to this spelling in the thread’s later comments",
  project: "to this spelling in later comments",
  entity: "to the entity’s later mentions",
};

/** An entity's masked mentions are shown under a stand-in, but are corrected with the rest. */
const original = (number) => data.head.originals[number] ?? number;
const isCorrected = (mention) => data.mentions.reason[mention] === "corrected";

/** The control that chooses the reach and shows what it takes in. `details` is a promise.
 * `selection()` gives the fields of a request for just that. `listed` is how many mentions
 * the page shows beside it. */
export function reachControl(mention, details, initial, onchange, { listed } = {}) {
  const [entity, sizes] = [entityAt(mention), reachSizes(mention)];
  const labels = {
    mention: "This mention",
    thread: `Spelling in thread (${number(sizes.thread)})`,
    project: `Spelling anywhere (${number(sizes.project)})`,
    entity: `Entity (${number(sizes.entity)})`,
  };
  const taken = h("div");
  let latest;

  async function select(reach) {
    const fields = selecting(await details, entity, reach, !isCorrected(mention));
    if (reach === "mention") return [{ ...fields, shown: 1 }];
    const probe = { ...fields, kind: "not-name" };
    const preview = await ask(`/corrections/preview?total=${sizes.entity}`, "POST", probe);
    return [{ ...fields, shown: preview.mentions }, preview];
  }

  function show(reach, preview) {
    const unlisted = preview?.mentions - listed;
    const brief = reach === initial && unlisted === 0 && { examples: [] };
    const beyond =
      reach === initial &&
      unlisted > 0 &&
      h("p.about", `Not listed here: ${number(unlisted)} quoted, sure or outside the filters.`);
    fill(taken, preview && previewed({ ...preview, ...brief }, LATER[reach]), beyond);
  }

  const group = choiceGroup("w", labels, initial, (reach) => {
    const mine = (latest = select(reach));
    fill(taken, reach !== "mention" && h("p.about", "Counting…"));
    mine.then(
      ([, preview]) => mine === latest && show(reach, preview),
      (error) => {
        if (error.status === OUT_OF_DATE) staleButton.hidden = false;
        if (mine === latest) fill(taken, emptyNote(error.message));
      },
    );
    onchange(reach);
  });
  return { group, taken, selection: async () => (await latest)[0] };
}

/** How many mentions each reach has. A spelling's leaves out those that were corrected before,
 * unless this is one of them. */
function reachSizes(mention) {
  const { entity, spelling, post, count } = data.mentions;
  const [key, thread] = [folded(spelling[mention]), threadOf(post[mention])];
  const sizes = { thread: 0, project: 0, entity: 0 };
  for (let other = 0; other < count; other++) {
    if (original(entity[other]) !== original(entity[mention])) continue;
    sizes.entity++;
    if (isCorrected(other) && !isCorrected(mention)) continue;
    if (spelling[other] !== spelling[mention] && folded(spelling[other]) !== key) continue;
    sizes.project++;
    sizes.thread += threadOf(post[other]) === thread;
  }
  return sizes;
}

/** The fields that select the mentions. The entity is the one shown, unless that is a mask. */
function selecting({ thread, post, start, spelling, entity }, shown, reach, keepCorrected) {
  const onward = { spelling, onward: true, keep_corrected: keepCorrected };
  const within = {
    mention: { spelling, thread, post, start },
    thread: { ...onward, thread },
    project: onward,
  };
  return { entity: shown.id.startsWith("masked:") ? entity : shown.id, ...within[reach] };
}
