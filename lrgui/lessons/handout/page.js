// It only chooses which of the page's own pictures and words are seen.
"use strict";
{
  const RUN_MS = 5000, LONGEST_FRAME_MS = 700;
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const only = (elements, chosen, name) => elements.forEach(each => each.classList.toggle(name, each === chosen));
  const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;

  function setUpFigure(figure, section) {
    const frames = all(figure, ".frame"), timeline = figure.querySelector("input"), button = figure.querySelector(".play");
    const last = frames.length - 1;
    let at = timeline ? Number(timeline.defaultValue) : 0, timer = null;

    function show(position = at) {
      const frame = frames[at = Math.min(position, last)];
      only(frames, frame, "current");
      const values = JSON.parse(frame.dataset.values || "[]");
      all(section, ".value").forEach((each, line) => each.textContent = values[line] || "");
      if (timeline) {
        timeline.value = at;
        timeline.setAttribute("aria-valuetext", frame.querySelector(".status").textContent);
      }
    }
    function pause() {
      clearInterval(timer);
      timer = null;
      if (button) button.textContent = button.dataset.play;
    }
    function play() {
      show(at === last ? 0 : at);
      button.textContent = button.dataset.pause;
      timer = setInterval(() => {
        show(at + 1);
        if (at === last) pause();
      }, Math.min(LONGEST_FRAME_MS, RUN_MS / last));
    }
    if (timeline) {
      button.onclick = () => timer ? pause() : play();
      timeline.oninput = () => { pause(); show(Number(timeline.value)); };
    }
    function enter() {
      only(all(section, "figure"), figure, "current");
      show();
      if (timeline && figure.matches(".outcome") && !calm) play();
    }
    return { show, pause, enter, isCurrent: () => figure.matches(".current") };
  }

  function setUpLines(derivation, section, figure) {
    const lines = all(derivation, ".line"), next = derivation.querySelector(".next");
    let count = 0;

    function light(at) {
      count = Math.max(count, at + 1);
      lines.forEach((line, place) => {
        line.parentElement.classList.toggle("waiting", place >= count);
        line.setAttribute("aria-current", place === at);
      });
      const more = count < lines.length;
      if (!more && derivation.contains(document.activeElement)) lines[at].focus();  // its button is about to go
      section.classList.toggle("deriving", more);
      if (figure) {
        if (!figure.isCurrent()) figure.enter();
        figure.show(at);
      }
    }
    lines.forEach((line, at) => line.onclick = () => light(at));
    next.onclick = () => {
      light(count);
      next.scrollIntoView({ block: "nearest" });
    };
    derivation.querySelector(".all").onclick = () => light(lines.length - 1);
    light(0);
  }

  function setUpAsking(asking, showOutcome) {
    const say = said => only(all(asking, ".said"), said, "current");
    const answers = all(asking, ".answer"), field = asking.querySelector("input"), solve = asking.querySelector(".solve");
    const solved = () => { say(asking.querySelector(".said.right")); showOutcome(); };

    function check() {
      const text = field.value.normalize("NFKC").trim().replace("−", "-").replace(/[,。]/g, ".");
      const [top, bottom = 1, ...more] = text.split("/").map(part => part.trim() ? Number(part) : NaN);
      const typed = more.length ? NaN : top / bottom;
      if (typed >= Number(asking.dataset.low) && typed <= Number(asking.dataset.high)) solved();
      else say(asking.querySelector(Number.isNaN(typed) ? ".unread" : ".wrong"));
    }
    for (const answer of answers) {
      answer.setAttribute("aria-pressed", false);
      answer.onclick = () => {
        answers.forEach(each => each.setAttribute("aria-pressed", each === answer));
        say(answer.nextElementSibling);
        showOutcome();
      };
    }
    if (field) {
      asking.querySelector(".check").onclick = check;
      field.onkeydown = event => { if (event.key === "Enter" && !event.isComposing) check(); };
    }
    if (solve) solve.onclick = () => {
      if (field) field.value = asking.dataset.value;
      solved();
    };
  }

  document.documentElement.classList.add("live");
  for (const section of all(document, "section")) {
    const [shown, outcome] = all(section, "figure").map(figure => setUpFigure(figure, section));
    const derivation = section.querySelector(".derivation"), asking = section.querySelector(".asking");
    if (shown) shown.enter();
    if (derivation) setUpLines(derivation, section, shown);
    if (asking) setUpAsking(asking, () => {
      if (outcome && !outcome.isCurrent()) {
        shown.pause();
        outcome.enter();
      }
    });
  }
}
