// Makes each value on a card a button. A card is one stop for Tab; arrow keys move within it.

import { request } from "./requests.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const valuesIn = (card) => [...card.querySelectorAll("[data-key]")];

export function prepareCards() {
  for (const card of document.querySelectorAll(".face:not([data-ready])")) {
    card.dataset.ready = "";
    valuesIn(card).forEach((value, index) => {
      const { key, weapon, figure } = value.dataset;
      const name = [weapon ?? figure, key.replaceAll("_", " ")].filter(Boolean).join(" ");
      value.tabIndex = index ? -1 : 0;
      value.setAttribute("role", "button");
      value.setAttribute("aria-label", `${name}: ${value.textContent.trim()}`);
    });
  }
}

function open(value) {
  const { key, weapon = "", figure = "" } = value.dataset;
  const [die] = value.textContent.match(/d\d+/) ?? [""];
  request({ view: { card: value.closest("[data-card]").dataset.card, key, weapon, figure, die } });
}

addEventListener("click", (event) => {
  const value = event.target.closest(".face [data-key]");
  if (value) open(value);
});

addEventListener("keydown", (event) => {
  const value = event.target.closest?.(".face [data-key]");
  if (!value || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    open(value);
  } else if (event.key in STEPS) {
    event.preventDefault();
    const values = valuesIn(value.closest(".face"));
    values.at((values.indexOf(value) + STEPS[event.key]) % values.length).focus();
  }
});
