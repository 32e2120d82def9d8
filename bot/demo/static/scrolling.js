// simcord's page loses its place as pictures load. Hold it at the newest message until the reader scrolls.
import { timeline, ui } from "/app.js";

let holding = true;
let heldMessageId = null;
let seen = { generation: 0, newestId: null };

export function keepInView(messageId) {
  holding = true;
  heldMessageId = messageId;
}

export function followNewest({ context, timeline: messageIds }) {
  const newestId = messageIds.at(-1);
  if (context.generation === seen.generation && newestId !== seen.newestId) keepInView(null);
  seen = { generation: context.generation, newestId };
}

function hold() {
  if (!holding) return;
  ui.timeline.scrollTop = ui.timeline.scrollHeight;
  const message = ui.messageList.querySelector(`[data-message-id="${CSS.escape(heldMessageId)}"]`);
  const above = ui.timeline.getBoundingClientRect().top - message?.getBoundingClientRect().top;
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

for (const gesture of ["wheel", "pointerdown", "keydown"]) {
  ui.channel.addEventListener(gesture, ({ target }) => {
    if (!ui.composerForm.contains(target)) holding = false;
  }, { passive: true });
}
ui.newMessages.addEventListener("click", () => keepInView(null));
