// simcord's page loses its place as pictures load. Hold it at the newest message until the reader scrolls.
import { timeline, ui } from "/app.js";

let holding = true;
let heldMessageId = null;
// The message that was tapped last, and where on the screen it was.
let tapped = null;
let seen = { generation: 0, newestId: null };

export function keepInView(messageId) {
  holding = true;
  heldMessageId = messageId;
  tapped = null;
}

export function followNewest({ context, timeline: messageIds }) {
  const newestId = messageIds.at(-1);
  if (context.generation === seen.generation && newestId !== seen.newestId) keepInView(null);
  seen = { generation: context.generation, newestId };
}

function topOf(messageId) {
  return ui.messageList.querySelector(`[data-message-id="${CSS.escape(messageId)}"]`)?.getBoundingClientRect().top;
}

function hold() {
  if (tapped && !holding) ui.timeline.scrollTop += topOf(tapped.id) - tapped.top || 0;
  if (!holding) return;
  ui.timeline.scrollTop = ui.timeline.scrollHeight;
  const above = ui.timeline.getBoundingClientRect().top - topOf(heldMessageId);
  if (above > 0) ui.timeline.scrollTop -= above;
}

const resizes = new ResizeObserver(hold);
resizes.observe(ui.messageList);
resizes.observe(ui.timeline);

const finishDrawing = timeline.ready;
timeline.ready = () => {
  finishDrawing();
  hold();
};

for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  ui.channel.addEventListener(gesture, ({ target }) => {
    if (ui.composerForm.contains(target)) return;
    holding = false;
    const id = gesture === "pointerdown" && target.closest("[data-message-id]")?.dataset.messageId;
    tapped = id ? { id, top: topOf(id) } : null;
  }, { passive: true });
}
ui.newMessages.addEventListener("click", () => keepInView(null));
