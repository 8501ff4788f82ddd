// Reads a form into an action's arguments.
import { withoutPictures } from "../own-pictures/backups.js";
import { takePicture } from "../own-pictures/taking.js";
import { dataAddressOf } from "../ui/blobs.js";
import { tr } from "../words.js";

const MAX_FILE_BYTES = 50_000_000;

/** A picture is stored, and the engine is given its name. @param {File} file @param {DOMStringMap} marks */
async function readFile(file, marks) {
  if (marks.pictureSide) return takePicture(file, Number(marks.pictureSide));
  const rest = "backup" in marks ? await withoutPictures(file) : file;
  if (rest.size > MAX_FILE_BYTES) throw new Error(tr("An import may be at most 50 MB."));
  return { name: file.name, base64: (await dataAddressOf(rest)).split("base64,")[1] ?? "" };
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
    values[field.name] = await readFile(file, field.dataset);
  }
  return values;
}
