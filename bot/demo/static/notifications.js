// Each person's lock screen, and on a narrow page banners for what the last tap set off.
import { node } from "/dom.js";
import { visit } from "./navigation.js";

const MOST_BANNERS = 3;
const bell = document.getElementById("demo-bell");
const banners = document.getElementById("demo-banners");

function showPhones(open) {
  bell.setAttribute("aria-expanded", String(open));
}

function card(notification, labels) {
  const button = node("button", "demo-notification");
  button.classList.toggle("is-unread", notification.unread);
  button.append(
    node("strong", "", notification.title),
    node("span", notification.text ? "" : "is-empty", notification.text || labels.empty),
  );
  button.addEventListener("click", () => {
    showPhones(false);
    visit(notification);
  });
  return button;
}

export function drawNotifications({ notifications, people, labels }) {
  const newestFirst = notifications.toReversed();
  const phones = people.map((person) => {
    const theirs = newestFirst.filter((each) => each.personId === person.id);
    const list = node("div", "demo-lock-screen");
    list.append(...theirs.map((each) => card(each, labels)));
    if (!theirs.length) list.append(node("p", "", labels["no-notifications"]));
    const phone = node("section", "demo-phone");
    phone.append(node("h2", "", `📱 ${person.name}`), list);
    return phone;
  });
  document.getElementById("demo-phones").replaceChildren(...phones);
  bell.setAttribute("aria-label", labels.notifications);

  const fresh = newestFirst.filter((each) => each.banner && each.unread).slice(0, MOST_BANNERS);
  banners.replaceChildren(...fresh.map((notification) => {
    const { name } = people.find(({ id }) => id === notification.personId);
    const close = node("button", "demo-close", "×");
    close.setAttribute("aria-label", labels.close);
    close.addEventListener("click", () => banners.replaceChildren());
    const banner = node("div", "demo-banner");
    banner.append(card({ ...notification, title: `📱 ${name} · ${notification.title}` }, labels), close);
    return banner;
  }));
}

bell.addEventListener("click", () => showPhones(bell.ariaExpanded !== "true"));
