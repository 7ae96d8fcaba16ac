// A phone shows the parts that the laptop sends, and sends its taps back. Only the number being typed is its own.
"use strict";

const SILENCE = 1000 * document.body.dataset.silence;
const DOUBLE_TAP = 1000 * document.body.dataset.doubleTap;
const RETRY = 400, PATIENCE = 4000, BANNER = 4000, LONGEST_NUMBER = 60;
const address = location.pathname;
const flag = (name, on) => document.body.classList.toggle(name, on);

// Kept over a reload: the taps that the laptop has not answered yet, and the number on the pad.
const own = { taps: [], pad: "", typed: "", ...JSON.parse(sessionStorage.getItem(address)) };
const remember = () => sessionStorage.setItem(address, JSON.stringify(own));

// Drawing

const drawn = {};
let seen = "";

const choices = () => [...document.querySelectorAll(".keys button")].map((button) => button.dataset.tap);
const hasPad = () => document.querySelector("[data-pad]") !== null;

function draw(parts) {
  const before = choices(), hadPad = hasPad();
  const isByOthers = "seen" in parts && !own.taps.length && !resting.paused;
  for (const [name, html] of Object.entries(parts)) {
    if (name === "seen") seen = html;
    else if (name === "lang") document.documentElement.lang = html;
    else if (drawn[name] !== html) {
      const fresh = document.createElement("template");
      fresh.innerHTML = (drawn[name] = html).trim();
      update(document.getElementById(name), fresh.content);
    }
  }
  if ("page" in parts) document.querySelector("[autofocus][value='']")?.focus();
  if ("scores" in parts) document.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  if ("dock" in parts) {
    flag("folded", false);
    followPad();
    // A finger may be on its way to a button whose place another has just taken.
    const now = choices(), hasNewPad = !hadPad && hasPad();
    if (isByOthers && (now.length || hasNewPad) && before.some((tap) => !now.includes(tap))) {
      rest("shifted", 3 * DOUBLE_TAP);
      if (hasNewPad) rest("covered", 3 * DOUBLE_TAP);
    }
  }
}

// What is the same stays, so that scrolling, typing and a finger on its way to a button are not disturbed.
// A button that has changed is replaced, so that a tap which began on the old one does nothing.
function update(parent, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old.nodeName !== node.nodeName || !(node instanceof HTMLElement) || node.matches("button, details, section"))
      old.replaceWith(node);
    else {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      update(old, node);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

const resting = { paused: 0, shifted: 0, covered: 0, failed: 0 };

function rest(name, time) {
  flag(name, ++resting[name] > 0);
  setTimeout(() => flag(name, --resting[name] > 0), time);
}

// The number pad

let isTyping = false;

function followPad() {
  const pad = document.querySelector("[data-pad]");
  const isSame = pad?.dataset.pad === own.pad;
  if (pad) pad.querySelector("output").textContent = isSame ? own.typed : "";
  if (isTyping && own.typed && !isSame) {
    // Somebody else has filled the cell. The next digit must not land in another.
    isTyping = false;
    flag("moved", true);
  }
}

function type(button) {
  const pad = button.closest("[data-pad]").dataset.pad, key = button.dataset.key;
  const typed = pad === own.pad ? own.typed : "";
  own.pad = pad;
  own.typed = key === "⌫" ? typed.slice(0, -1) : (typed + key).slice(0, LONGEST_NUMBER);
  isTyping = true;
  remember();
  followPad();
}

// Tapping

let isSending = false, pressed = {};

function tap(source, extra) {
  const repeats = "repeats" in source.dataset;
  if (own.taps.some((waiting) => !waiting.repeats)) return;
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const seenThen = pressed.button === source ? pressed.seen : seen;
  const body = { id, seen: seenThen, ...JSON.parse(source.dataset.tap), ...extra };
  own.taps.push({ repeats, body });
  isTyping = false;
  pressed = {};
  remember();
  // The second half of a double tap would land on whatever has taken the button's place.
  const booksAtOnce = !extra && ["enter", "throw", "undo"].includes(body.do);
  if (!repeats) rest("paused", (booksAtOnce ? 2 : 1) * DOUBLE_TAP);
  send();
}

// In order, and each again with the same id until it is answered.
async function send() {
  if (isSending) return;
  isSending = true;
  while (own.taps.length) {
    const { body, repeats } = own.taps[0];
    flag("pending", !repeats);
    const response = await post(body);
    if (!response || [401, 408, 429, 503].includes(response.status)) {
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      continue;
    }
    if (response.status !== 200) rest("failed", BANNER);
    if (response.used) own.typed = "";
    own.taps.shift();
    remember();
    followPad();
  }
  flag("pending", (isSending = false));
}

let posting = null;

async function post(body) {
  const attempt = (posting = new AbortController());
  const timer = setTimeout(() => attempt.abort(), PATIENCE);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${address}/tap`, { method: "POST", headers, body: JSON.stringify(body), signal: attempt.signal });
    return { status: response.status, ...(response.ok ? await response.json() : {}) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

// A tap is meant for the game as it was when the finger came down.
addEventListener("pointerdown", (event) => (pressed = { button: event.target.closest("button"), seen }));

addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || resting.paused) return;
  if (button.dataset.key) type(button);
  else if ("understood" in button.dataset) flag("moved", false);
  else if ("fold" in button.dataset) flag("folded");
  else if ("withNumber" in button.dataset) tap(button, { typed: button.parentNode.querySelector("output").textContent });
  else if (button.dataset.tap) tap(button);
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const field = event.target.elements.typed;
  field.blur();
  tap(event.target, { typed: field.value });
});

// Listening

let stream = null, watchdog = 0;

// A locked phone loses its connection without a word, so the laptop speaks twice a second.
function listen() {
  hangUp();
  if (document.hidden) return;
  stream = new EventSource(`${address}/events`);
  watchdog = setTimeout(() => lost(0), SILENCE);
  stream.onmessage = (event) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => lost(0), SILENCE);
    if (document.body.classList.contains("offline")) posting?.abort(); // it may hang on a dead connection
    flag("offline", false);
    draw(JSON.parse(event.data));
    if (document.querySelector("[data-ended]")) hangUp();
  };
  stream.onerror = () => {
    if (stream.readyState === EventSource.CLOSED) checkInvitation();
    lost(RETRY);
  };
}

function hangUp() {
  clearTimeout(watchdog);
  stream?.close();
}

function lost(wait) {
  hangUp();
  flag("offline", true);
  watchdog = setTimeout(listen, wait);
}

// The laptop answers, but not with the game. If the code is no longer valid, its page says so.
async function checkInvitation() {
  const response = await fetch(address, { method: "HEAD" }).catch(() => null);
  if (response?.status === 404) location.reload();
}

document.addEventListener("visibilitychange", () => lost(0));
addEventListener("offline", () => lost(RETRY));
addEventListener("online", listen);
addEventListener("pageshow", listen);
send();
