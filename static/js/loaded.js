// What every page starts once it has loaded. htmx is last, so that a hanging CDN holds nothing up.
import { assistNavigation } from "./navigation.js";
import { $ } from "./page.js";
import { explainTrouble } from "./request_trouble.js";
import { countSlipsOnce } from "./slips.js";

// So that the server's "today" is this phone's.
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs https
document.cookie = `offset=${-new Date().getTimezoneOffset()};path=/;max-age=31536000`;
countSlipsOnce();
assistNavigation();
explainTrouble();
document.head.append(document.importNode($("#polish").content, true));
