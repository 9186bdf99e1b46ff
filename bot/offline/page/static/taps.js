// The second tap of a double tap must not press what has slid under the finger since the first.

// Too soon to have read what is there now, and too close to have been aimed afresh.
const SOON_MS = 500;
const NEAR_PX = 30;
let first = null;
let unanswered = 0;
let changedAt = 0;
const seconds = new WeakSet();

export const isSecondTap = (event) => seconds.has(event);

// Until `answered` settles, and for a moment after, another tap on the same spot is a second tap.
export async function awaitAnswer(answered) {
  unanswered += 1;
  await answered;
  unanswered -= 1;
  changedAt = Date.now();
}

// Each edit draws a message anew, so a control is known by its name and not by its element.
const nameOf = (control) => `${control.closest("article").id} ${control.dataset.key}`;

function placesOfControls(article) {
  const controls = [...(article?.querySelectorAll("[data-key]") ?? [])];
  return new Map(controls.map((control) => [nameOf(control), control.getBoundingClientRect()]));
}

function wasThere({ target, x, y }) {
  const control = target.closest("[data-key]");
  const place = control && first.places.get(nameOf(control));
  return place && x >= place.left - 1 && x <= place.right + 1 && y >= place.top - 1 && y <= place.bottom + 1;
}

function watch(event) {
  if (!event.detail) return; // A key or a script made it, and no finger.
  const { target, x, y } = event;
  const soon = unanswered || Date.now() - changedAt < SOON_MS;
  changedAt = Date.now();
  if (first && soon && Math.hypot(x - first.x, y - first.y) < NEAR_PX) {
    seconds.add(event);
    // The header and the footer neither slide nor play.
    if (target.closest("main, dialog") && !wasThere(event)) {
      event.preventDefault();
      return event.stopPropagation();
    }
  }
  first = { x, y, places: placesOfControls(target.closest("article")) };
}

document.addEventListener("click", watch, { capture: true });
