// Fetches a file while the page stays, and says why if it doesn't come.
import { $ } from "./page.js";
import { readPage, sayTrouble, whyRefused } from "./request_trouble.js";

// Its content, or else nothing.
export async function fetchFile(address, options) {
  document.body.classList.add("htmx-request");
  try {
    const response = await fetch(address, options);
    sayTrouble(response.ok ? "" : whyRefused(readPage(await response.text()), response.status));
    if (response.ok) return await response.blob();
  } catch {
    sayTrouble($("request-trouble").dataset.unreachable);
  } finally {
    document.body.classList.remove("htmx-request");
  }
}
