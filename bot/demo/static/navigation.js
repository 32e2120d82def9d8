// Who you are and where you are: the people, the channels, and links between messages.
import { dispatch, state, ui } from "/app.js";
import { node } from "/dom.js";
import { keepInView } from "./scrolling.js";

const turns = document.getElementById("demo-turns");
ui.composerForm.before(turns);

export function visit({ personId = state.viewerId, channelId, messageId }) {
  keepInView(messageId);
  dispatch("viewer", { viewer_id: personId, channel_id: channelId, message_id: messageId });
}

function tab(text, current, onTap) {
  const button = node("button", "demo-tab");
  button.append(node("span", "demo-tab-name", text));
  button.setAttribute("aria-current", String(current));
  button.addEventListener("click", onTap);
  return button;
}

export function drawNavigation({ demo, viewerId, channelId }) {
  const people = demo.people.map((person) => {
    const unread = demo.notifications.filter((each) => each.personId === person.id && each.unread);
    const button = tab(person.name, person.id === viewerId, () => visit({ personId: person.id }));
    button.classList.toggle("is-awaited", demo.turns.some((turn) => turn.personId === person.id));
    if (unread.length) button.append(node("span", "demo-count", unread.length));
    return button;
  });
  const places = demo.places.map((place) => {
    const button = tab(place.name, place.id === channelId, () => visit({ channelId: place.id }));
    button.classList.toggle("is-unread", place.unread);
    return button;
  });
  const elsewhere = demo.turns.filter((turn) => turn.personId !== viewerId || turn.channelId !== channelId);
  turns.replaceChildren(...elsewhere.map((turn) => tab(turn.label, false, () => visit(turn))));
  document.getElementById("demo-people").replaceChildren(...people);
  document.getElementById("demo-places").replaceChildren(...places);
}

function destination(element) {
  const link = element.closest('a[href^="https://discord.com/channels/"]');
  if (link) {
    const [channelId, messageId] = new URL(link.href).pathname.split("/").slice(3);
    return { channelId, messageId };
  }
  // A thread has the id of the message that it began from.
  if (element.closest(".thread-summary")) return { channelId: element.closest("[data-message-id]").dataset.messageId };
  const mention = element.closest(".mention")?.textContent;
  const place = mention?.startsWith("#") && state.snapshot.demo.places.find(({ name }) => name.replace("# ", "") === mention.slice(1));
  return place && { channelId: place.id };
}

// Links to the game and its messages would lead to the real Discord.
ui.messageList.addEventListener("click", (event) => {
  const place = destination(event.target);
  if (!place) return;
  event.preventDefault();
  visit(place);
}, true);
