// Hides the entries of this page that lack one of the words searched for. It writes no HTML.
const box = document.querySelector("input[name=q]");
const outcome = document.querySelector("output");

// So that "holder" finds "Hölder", and a letter finds its italic form in a formula.
const plain = text => text.normalize("NFKD").replace(/\p{Mark}/gu, "").toLowerCase();

const entries = Array.from(document.querySelectorAll(".entry"), element => ({
  element,
  text: plain(`${element.textContent} ${element.dataset.words ?? ""}`),
}));

function search() {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  let found = 0;
  for (const { element, text } of entries) {
    element.hidden = !words.every(word => text.includes(word));
    if (!element.hidden) found += 1;
  }
  for (const group of document.querySelectorAll(".group")) {
    group.hidden = !group.querySelector(".entry:not([hidden])");
  }
  const count = found === 1 ? "1 entry has" : `${found || "No"} entries have`;
  outcome.textContent = words.length ? `${count} all of these words.` : "";
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.addEventListener("input", search);
search();
