// Reads a form into an action's arguments.

const MAX_FILE_BYTES = 50_000_000;

/** @param {File} file @returns {Promise<{name: string, base64: string}>} */
function readFile(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_FILE_BYTES) throw new Error("An import may be at most 50 MB.");
    const reader = new FileReader();
    reader.onload = () => {
      resolve({ name: file.name, base64: String(reader.result).split("base64,")[1] ?? "" });
    };
    reader.onerror = () => reject(new Error("That file could not be read."));
    reader.readAsDataURL(file);
  });
}

/**
 * The fields as they stand now. Files are read afterwards, hence the promise.
 * @param {HTMLFormElement} form
 * @returns {Promise<Record<string, unknown>>}
 */
export async function readForm(form) {
  /** @type {Record<string, any>} */
  const values = {};
  const fields = /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll(":is(input, select, textarea)[name]:enabled"),
  ]);
  for (const field of fields) {
    const { name, type } = field;
    if (type === "checkbox" && !field.hasAttribute("value")) values[name] = field.checked;
    else if (type === "checkbox") {
      values[name] = [...(values[name] ?? []), ...(field.checked ? [field.value] : [])];
    } else if (type === "radio") {
      if (field.checked) values[name] = field.value;
    } else if (type !== "file") {
      values[name] = name in values ? [values[name], field.value].flat() : field.value;
    }
  }
  for (const field of fields) {
    const file = field.files?.[0];
    if (!file) continue;
    // Cleared, so that choosing the same file again is a change.
    field.value = "";
    values[field.name] = await readFile(file);
  }
  return values;
}
