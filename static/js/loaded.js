// What every page starts once it has loaded. htmx is last, so that a hanging CDN holds nothing up.
import { assistNavigation } from "./navigation.js";
import { $ } from "./page.js";
import { explainTrouble } from "./request_trouble.js";
import { countSlipsOnce } from "./slips.js";

countSlipsOnce();
assistNavigation();
explainTrouble();
document.head.append(document.importNode($("#polish").content, true));
