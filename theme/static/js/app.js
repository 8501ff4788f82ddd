// Starts everything, and keeps it in step as pages are swapped.
import "./new-enough.js";
import "./tools/taps.js";
import "./collections/entries.js";
import "./paste-link.js";
import "./preview-faults.js";
import "./screen/excerpts.js";
import "./screen/search-sources.js";
import "./tools/controls.js";
import "./tools/editor-keys.js";
import "./tools/in-page.js";
import { leadToMySheet } from "./characters.js";
import { restoreLists } from "./collections/list.js";
import { showDevice } from "./device.js";
import { engineEvents, startEngine } from "./engine.js";
import { offerHandouts } from "./handouts/buttons.js";
import { showMenu } from "./menu.js";
import { navigationEvents } from "./navigation.js";
import { showOfflineStatus, startOffline } from "./offline/client.js";
import { offerPins } from "./screen/pin-buttons.js";
import { sayWhatIsShown } from "./screen/showing.js";
import { flags, savesData } from "./site.js";
import { wholeStyles } from "./styles.js";
import { mounts } from "./tools/host.js";
import { followFragment, mountTools } from "./tools/links.js";

function showPage() {
  mountTools();
  offerPins();
  offerHandouts();
  restoreLists();
  sayWhatIsShown();
  showMenu();
  leadToMySheet();
  showDevice();
  showOfflineStatus();
}

const engineSettled = new Promise((resolve) => engineEvents.addEventListener("settled", resolve));
// Under Save-Data the engine waits until a tool or a tap needs it.
if (savesData()) flags.engine = "idle";
else startEngine();
showPage();
// A roll or a search on any page may show a block.
engineSettled.then(() => Promise.all(mounts.map(({ queue }) => queue))).then(wholeStyles);
startOffline(savesData() ? Promise.resolve() : engineSettled);

navigationEvents.addEventListener("page", showPage);
navigationEvents.addEventListener("fragment", followFragment);
