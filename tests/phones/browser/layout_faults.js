() => {
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const note = (what, one) => faults.push(`${what}: ${one.outerHTML.slice(0, 200)}`);
  for (const one of shown("html, body, body *:not(svg *, bdi *)")) {
    const box = one.getBoundingClientRect();
    if (box.left < -1 || box.right > 361) note("sticks out", one);
  }
  for (const one of shown("button, summary, input")) {
    const box = one.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) note(`small, ${box.width}×${box.height}`, one);
    if (!one.matches("input") && one.scrollWidth > one.clientWidth + 1) note("cut off", one);
    if (!(one.ariaLabel || one.textContent.trim() || one.querySelector("[aria-label]"))) note("no label", one);
  }
  for (const one of shown(".bar")) if (one.getBoundingClientRect().bottom > 641) note("below the screen", one);
  return faults;
}
