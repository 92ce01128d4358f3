// Added to every page. It reports through the console, which Pace cannot see or be misled by.
const deeds = [];
let reported;
function report() {
  const fields = {};
  for (const field of document.querySelectorAll("input[name], select[name], textarea[name]")) {
    if (field.type == "checkbox") fields[field.name] = field.checked;
    else if (field.type == "radio" && !field.checked) fields[field.name] ??= "";
    else fields[field.name] = field.value;
  }
  const state = JSON.stringify({fields, did: deeds, scrolled: Math.round(scrollY)});
  if (state != reported) console.log("STATE=" + encodeURIComponent(reported = state));
}
function did(deed) {
  deeds.push(deed);
  report();
}
addEventListener("submit", event => {
  event.preventDefault();
  did("submit");
  event.target.insertAdjacentHTML("afterend", "<p>Thank you, we have it.");
});
addEventListener("load", () => setInterval(report, 50));
