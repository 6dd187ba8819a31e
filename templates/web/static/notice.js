// The one-line notice at the top of a page. An empty message hides it.

export function say(message) {
  const alert = document.getElementById("alert");
  alert.firstElementChild.textContent = message;
  alert.hidden = !message;
}
