import { acceptFiles } from "./drop.js";
import { say } from "./notice.js";

// The cookie has taken over from the token, which should reach no bookmark or screenshot.
history.replaceState(null, "", location.pathname);
acceptFiles(say);
document.getElementById("dismiss").addEventListener("click", () => say(""));

addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
  else document.body.setAttribute("aria-busy", "true");
});

// The Back button may bring this page back just as it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());
