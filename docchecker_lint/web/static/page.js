const form = document.querySelector("form");
const checkButton = document.querySelector("#check");
const downloadButton = document.querySelector("#download");
const languagesBySuffix = JSON.parse(form.dataset.suffixes);

// The server has the same limit, but by the time it refuses, what was typed is gone.
function holdToLimit(input, bytes) {
  const isTooLarge = bytes > Number(form.dataset.maxBytes);
  input.setCustomValidity(isTooLarge ? `This is larger than ${form.dataset.limit}.` : "");
}

for (const box of form.querySelectorAll("textarea")) {
  box.addEventListener("input", () => holdToLimit(box, new Blob([box.value]).size));
}

for (const picker of form.querySelectorAll("input[type=file]")) {
  picker.addEventListener("change", () => {
    const [file] = picker.files;
    holdToLimit(picker, file?.size ?? 0);
    picker.reportValidity();
    const suffix = file?.name.toLowerCase().match(/\.[^.]+$/)?.[0];
    form.elements.language.value = languagesBySuffix[suffix] ?? form.elements.language.value;
  });
}

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
form.addEventListener("submit", () => (checkButton.textContent = "Checking…"));
window.addEventListener("pageshow", () => (checkButton.textContent = "Check"));

downloadButton?.addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([downloadButton.dataset.json], { type: "application/json" }));
  link.download = "docchecker.json";
  link.click();
});
